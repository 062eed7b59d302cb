//go:build unix

package mmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func fileOf(t *testing.T, content []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), `a "board".bin`)
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func open(t *testing.T, name string, offset int64) *Bus {
	t.Helper()
	b, err := Open(name, offset)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func TestWordsLieAtTheOffset(t *testing.T) {
	for _, offset := range []int{0, 0x104, 0x1000, 0x1ffc} {
		want := make([]byte, offset+size)
		binary.NativeEndian.PutUint32(want[offset+4*10:], 0xcb010040)
		name := fileOf(t, want)
		b := open(t, name, int64(offset))
		if got, err := b.Read(10); got != 0xcb010040 || err != nil {
			t.Errorf("offset %#x: read %#x, %v", offset, got, err)
		}
		if err := b.Write(1023, 0x01020304); err != nil {
			t.Fatal(err)
		}
		binary.NativeEndian.PutUint32(want[offset+4*1023:], 0x01020304)
		if got, err := os.ReadFile(name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("offset %#x: the write went astray (%v)", offset, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	opening := func(name string, offset int64) error {
		_, err := Open(name, offset)
		return err
	}
	reading := func(b *Bus) error {
		_, err := b.Read(525)
		return err
	}
	name := fileOf(t, make([]byte, size))
	vanished, closed := open(t, name, 0), open(t, name, 0)
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	short := opening(name, 4)
	if err := os.Truncate(name, 0); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		err  error
		want string
	}{
		{opening(name+"x", 0), "no such file"},
		{opening(name, 2), "multiple of 4"},
		{short, "it has 4096 bytes"},
		{reading(vanished), "faulted"},
		{vanished.Write(0, 0), "faulted"},
		{reading(closed), "closed"},
		{reading(open(t, fileOf(t, bytes.Repeat([]byte{0xff}, size)), 0)), "all ones"},
	} {
		if test.err == nil || !strings.Contains(test.err.Error(), test.want) || !strings.Contains(test.err.Error(), `a "board".bin`) {
			t.Errorf("got %v, want the file and %q in it", test.err, test.want)
		}
	}
}

func TestAnAccessTouchesOnlyItsWord(t *testing.T) {
	// Word 0 is the last of a page that faults.
	page := os.Getpagesize()
	b := open(t, fileOf(t, make([]byte, 2*page)), int64(page-4))
	if err := unix.Mprotect(unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(&b.words[0]), 4-page)), page), unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	_, first := b.Read(0)
	_, other := b.Read(1)
	if err := b.Write(1, 1); first == nil || other != nil || err != nil {
		t.Errorf("reading word 0 gives %v; reading and writing word 1 give %v and %v", first, other, err)
	}
}

func TestSysfs(t *testing.T) {
	defer func(was string) { uioClass = was }(uioClass)
	uioClass = t.TempDir()
	put := func(name, text string) string {
		path := filepath.Join(uioClass, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	uio := put("dev/uio3", "")
	put("uio3/maps/map0/offset", "0x100\n")
	put("uio3/maps/map0/size", "0x00011000\n")
	if from, start, err := locate(uio, 0x10000); from != 0 || start != 0x10100 || err != nil {
		t.Errorf("got %#x and %#x (%v)", from, start, err)
	}
	if _, _, err := locate(uio, 0x10004); err == nil || !strings.Contains(err.Error(), "has 69632 bytes") {
		t.Errorf("beyond the mapping: %v", err)
	}
	for before, want := range map[string]string{"0\n": "1", "2\n": "2\n"} {
		path := put("card/enable", before)
		open(t, put("card/resource0", string(make([]byte, size))), 0)
		if after, _ := os.ReadFile(path); string(after) != want {
			t.Errorf("enable was %q, and is %q", before, after)
		}
	}
}
