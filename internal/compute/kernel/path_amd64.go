package kernel

import "golang.org/x/sys/cpu"

func widest() *path {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return &portable
	}
	avx2 := &path{
		name: "avx2", lanes: 8, narrower: &portable,
		tanh: tanhAVX2, expSum: expSumAVX2, dot: dotAVX2,
		scale: scaleAVX2, scaleAdd: scaleAddAVX2, multiply: multiplyAVX2,
		correlate: correlateAVX2, swish: swishAVX2, dotRows: dotRowsAVX2, sumRows: sumRowsAVX2,
		tile: shape{6, 16}, product: productAVX2, spin: spinAVX2,
		tileInt8: shape{6, 16}, sumPowersInt8: sumPowersInt8AVX2,
		productBlocks: productBlocksAVX2, quantize: quantizeAVX2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ {
		return avx2
	}
	avx512 := &path{
		name: "avx512", lanes: 16, narrower: avx2,
		tanh: tanhAVX512, expSum: expSumAVX512, dot: dotAVX512,
		scale: scaleAVX512, scaleAdd: scaleAddAVX512, multiply: multiplyAVX512,
		correlate: correlateAVX512, swish: swishAVX512, dotRows: dotRowsAVX512, sumRows: sumRowsAVX512,
		tile: shape{6, 32}, product: productAVX512, spin: spinAVX512,
		tileInt8: avx2.tileInt8, sumPowersInt8: avx2.sumPowersInt8,
		productBlocks: avx2.productBlocks, quantize: avx2.quantize,
	}
	if cpu.X86.HasAVX512VNNI {
		avx512.tileInt8, avx512.sumPowersInt8 = avx512.tile, sumPowersInt8AVX512
		avx512.productBlocks = productBlocksAVX512
	}
	return avx512
}
