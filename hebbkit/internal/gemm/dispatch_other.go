//go:build purego || !(amd64 || arm64)

package gemm

func kernels() []kernel { return []kernel{portable()} }
