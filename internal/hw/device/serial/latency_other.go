//go:build !linux

package serial

import "os"

// Elsewhere the latency is a setting of the adaptor's driver.
func askForLowLatency(*os.File) {}
