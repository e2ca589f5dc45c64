//go:build !amd64 && !arm64

package kernel

func widest() *path { return &portable }
