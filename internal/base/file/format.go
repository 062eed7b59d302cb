package file

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// A Format frames a stored file: a magic number, a 16-bit version, the body, and a CRC-32
// of all that. Numbers are little-endian.
type Format struct {
	Name    string // with its article, as in "a network"
	OwnName string // beside other programs' files, as in "a gatechess network"
	Magic   string
	Version uint16 // the one that is written; every one from 1 is read
}

// Kind is that of the format's files.
func (f Format) Kind() Kind { return Marked(f.Name, f.Magic) }

// Header returns the magic number and the version.
func (f Format) Header() []byte { return binary.LittleEndian.AppendUint16([]byte(f.Magic), f.Version) }

// CutHeader returns the version of data, and what follows it.
func (f Format) CutHeader(data []byte) (version uint16, rest []byte, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(f.Magic))
	switch {
	case !ok:
		return 0, nil, fmt.Errorf("it is not %s", f.OwnName)
	case len(rest) < 2:
		return 0, nil, errors.New("it is cut short")
	}
	version = binary.LittleEndian.Uint16(rest)
	if version < 1 || version > f.Version {
		return 0, nil, fmt.Errorf("it has format version %d, and this program reads up to version %d", version, f.Version)
	}
	return version, rest[2:], nil
}

// Encode returns a file whose body is the parts, each of a fixed size as for [binary.Append].
func (f Format) Encode(parts ...any) []byte {
	data := AppendParts(f.Header(), parts...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Decode checks a file, and returns its version and body.
func (f Format) Decode(data []byte) (version uint16, body []byte, err error) {
	version, rest, err := f.CutHeader(data)
	if err != nil {
		return 0, nil, err
	}
	end := len(data) - crc32.Size
	if len(rest) < crc32.Size || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return 0, nil, errors.New("it is damaged or cut short: its checksum is wrong")
	}
	return version, rest[:len(rest)-crc32.Size], nil
}

// AppendParts appends values of fixed sizes.
func AppendParts(data []byte, parts ...any) []byte {
	for _, part := range parts {
		data, _ = binary.Append(data, binary.LittleEndian, part) // it fails only for a type of no fixed size
	}
	return data
}

// ReadParts fills the parts from a body, which must hold just those.
func ReadParts(body []byte, parts ...any) error {
	need := 0
	for _, part := range parts {
		need += binary.Size(part)
	}
	if len(body) != need {
		return fmt.Errorf("it is damaged: its body has %d bytes, and needs %d", len(body), need)
	}
	for _, part := range parts {
		size := binary.Size(part)
		if _, err := binary.Decode(body[:size], binary.LittleEndian, part); err != nil {
			return err
		}
		body = body[size:]
	}
	return nil
}
