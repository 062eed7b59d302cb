//go:build !amd64 || purego

package fit

func vectorKernels() []kernel { return nil }
