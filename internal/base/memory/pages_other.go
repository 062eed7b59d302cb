//go:build !linux

package memory

// UseHugePages does nothing here.
func UseHugePages[T any]([]T) {}
