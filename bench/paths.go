//go:build bench

package main

import (
	"os"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
)

// These hold us, and the peers' libraries, to AVX2.
var heldToAVX2 = map[string]string{
	"SHORTLIST_KERNEL":        "avx2",
	"MKL_ENABLE_INSTRUCTIONS": "AVX2",
	"ONEDNN_MAX_CPU_ISA":      "AVX2",
	"ATEN_CPU_CAPABILITY":     "avx2",
	"OPENBLAS_CORETYPE":       "Haswell",
}

// onEachPath measures on the machine's widest vector path and, if that is AVX-512, on AVX2 too.
func onEachPath(measure func(path string)) {
	measure(kernel.Name())
	if kernel.Name() != "avx512" {
		return
	}
	for name, value := range heldToAVX2 {
		os.Setenv(name, value)
		defer os.Unsetenv(name)
	}
	measure("avx2")
}
