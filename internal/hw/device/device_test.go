package device

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for name, want := range map[string]Spec{
		"":                          {Kind: Model},
		"rtl":                       {Kind: RTL},
		"serial:/dev/ttyUSB1":       {Serial, "/dev/ttyUSB1", 1_500_000},
		"serial:COM4@115200":        {Serial, "COM4", 115200},
		"mmap:/dev/mem@0x43C00000":  {Mmap, "/dev/mem", 0x43c00000},
		"mmap:/dev/uio0@04096":      {Mmap, "/dev/uio0", 4096},
		"mmap:/a@1/0000:01:00.0/r0": {Mmap, "/a@1/0000:01:00.0/r0", 0},
		"mmap:my board@home@0":      {Mmap, "my board@home", 0},
	} {
		if got, err := Parse(name); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{
		"fpga": "unknown device", "rtl:x": "unknown device", "serial": "needs a path", "mmap:@4": "needs a path",
		"serial:COM4@300": "from 19200 to", "mmap:f@": "offset", "mmap:f@-4": "offset", "mmap:f@1k": `"1k"`,
	} {
		if _, err := Parse(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", name, err, want)
		}
	}
}
