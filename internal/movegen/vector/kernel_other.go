//go:build !amd64 || purego

package vector

func vectorKernels() []kernel { return nil }
