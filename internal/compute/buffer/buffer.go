// Package buffer reuses the memory of slices.
package buffer

import "slices"

// Resized returns s with n elements, whatever they hold.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
