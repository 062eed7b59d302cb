//go:build unix && !linux

package uci

import "syscall"

// dieWithParent leaves the job to the group's guard.
func dieWithParent(*syscall.SysProcAttr) {}
