package serial

import (
	"encoding/binary"
	"hash/crc32"
)

// Frames are delimited and escaped as in RFC 1662.
const (
	flag      = 0x7e
	escape    = 0x7d
	escapeBit = 0x20

	// maxBody is what the adaptor can store of a request, less the CRC.
	maxBody = 255 - crc32.Size
)

// appendFrame appends body as it goes on the line.
func appendFrame(line, body []byte) []byte {
	var sum [crc32.Size]byte
	binary.LittleEndian.PutUint32(sum[:], crc32.ChecksumIEEE(body))
	line = append(line, flag)
	for _, part := range [...][]byte{body, sum[:]} {
		for _, b := range part {
			if b == flag || b == escape {
				line, b = append(line, escape), b^escapeBit
			}
			line = append(line, b)
		}
	}
	return append(line, flag)
}

// A deframer finds the frames in the bytes that arrive.
type deframer struct {
	frame     []byte
	escaped   bool
	loneFlags int // since the end of the last frame
}

// take reports whether b ends a frame. If so and its CRC is right, body is its
// content, until the next call.
func (d *deframer) take(b byte) (body []byte, ended bool) {
	escaped := d.escaped
	d.escaped = b == escape
	switch {
	case b == flag:
		frame := d.frame
		d.frame = d.frame[:0]
		d.loneFlags++
		if len(frame) > 0 {
			d.loneFlags = 0
		}
		end := len(frame) - crc32.Size
		if end > 0 && binary.LittleEndian.Uint32(frame[end:]) == crc32.ChecksumIEEE(frame[:end]) {
			return frame[:end], true
		}
		return nil, len(frame) > 0
	case b == escape || len(d.frame) > 2*maxBody: // too long to be a reply
	case escaped:
		d.frame = append(d.frame, b^escapeBit)
	default:
		d.frame = append(d.frame, b)
	}
	return nil, false
}
