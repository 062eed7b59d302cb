// Package serial is the host's side of rtl/bus/uart_adaptor.sv: a chip's bus over a
// serial line that may lose, double or change bytes. docs/serial.md has the protocol.
package serial

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/gatechess/gatechess/internal/hw/chip"
)

// A frame's first byte is its kind and its number.
const (
	kindTransfers = 4 << 5
	kindHello     = 5 << 5

	kindDone    = 0 << 5
	kindWelcome = 1 << 5
	kindDamaged = 2 << 5
	kindLost    = 3 << 5

	numberMask = 1<<5 - 1
)

const (
	writeBit = 1 << 15 // of a transfer's address
	// maxReads is the number of words that the adaptor can store of a reply.
	maxReads = 63
)

const (
	// retryAfter is more than twice the 16 ms for which a USB adaptor may sit on a reply.
	retryAfter = 40 * time.Millisecond
	// patience is how long a request is tried for.
	patience = 1500 * time.Millisecond
	// maxDamaged bounds the tries of one request on a line that only babbles, so
	// that they cannot fill the port's buffer.
	maxDamaged = 50
)

// A Line is an open port. Its Read returns 0 and no error at the timeout.
type Line interface {
	io.ReadWriteCloser
	SetReadTimeout(time.Duration) error
}

// Bus is a chip.Bus and a chip.Link. Writes wait, and travel in one frame with the next read. After
// an error, which may leave a transfer done or not, every call fails.
type Bus struct {
	name     string
	line     Line
	byteTime time.Duration
	err      error

	number  byte   // of the last request
	request []byte // being gathered, from its first byte
	framed  []byte
	input   [512]byte
	frames  deframer
	reply   []byte
	retries int // how often a request has been sent again

	roundTrip  time.Duration
	interrupts bool
}

// Greet starts a session on an open line.
func Greet(name string, l Line, baud int) (*Bus, error) {
	b := &Bus{name: name, line: l, byteTime: 10 * time.Second / time.Duration(baud), request: []byte{0}}
	b.number = byte(rand.Uint32()) // so that no reply left from an earlier host is likely to fit
	if err := b.exchange(kindHello, kindWelcome, 0); err != nil {
		return nil, fmt.Errorf("%w; is the bitstream loaded, and is this the board's port and speed (%d baud)?", err, baud)
	}
	return b, nil
}

// Close lets go of the port.
func (b *Bus) Close() error {
	b.err = fmt.Errorf("serial port %s is closed", b.name)
	return b.line.Close()
}

// Write implements chip.Bus.
func (b *Bus) Write(addr, value uint32) error {
	if b.err != nil || len(b.request)+6 > maxBody {
		if err := b.exchange(kindTransfers, kindDone, 0); err != nil {
			return err
		}
	}
	b.request = binary.LittleEndian.AppendUint16(b.request, uint16(addr&chip.AddressMask|writeBit))
	b.request = binary.LittleEndian.AppendUint32(b.request, value)
	return nil
}

// Read implements chip.Bus.
func (b *Bus) Read(addr uint32) (uint32, error) {
	var value [1]uint32
	err := b.ReadBatch([]uint32{addr}, value[:])
	return value[0], err
}

// ReadBatch implements chip.Batcher.
func (b *Bus) ReadBatch(addrs, values []uint32) error {
	for len(addrs) > 0 {
		reads := min(len(addrs), maxReads, (maxBody-len(b.request))/2)
		for _, addr := range addrs[:reads] {
			b.request = binary.LittleEndian.AppendUint16(b.request, uint16(addr&chip.AddressMask))
		}
		if err := b.exchange(kindTransfers, kindDone, reads); err != nil {
			return err
		}
		for i := range reads {
			values[i] = binary.LittleEndian.Uint32(b.reply[4*i:])
		}
		addrs, values = addrs[reads:], values[reads:]
	}
	return nil
}

// exchange sends the request gathered so far until it has its reply, of so many words.
func (b *Bus) exchange(kind, replyKind byte, words int) error {
	b.number = (b.number + 1) & numberMask
	b.request[0] = kind | b.number
	b.framed, b.request = appendFrame(b.framed[:0], b.request), b.request[:1]
	if b.err != nil {
		return b.err
	}
	err := b.persist(replyKind|b.number, time.Duration(len(b.framed)+8*words+12)*b.byteTime)
	if err == nil && len(b.reply) != 4*words {
		err = fmt.Errorf("the board answered %d reads with %d bytes", words, len(b.reply))
	}
	if err != nil {
		b.err = fmt.Errorf("serial port %s: %w", b.name, err)
	}
	return b.err
}

var (
	errSilent  = errors.New("the board does not answer")
	errDamaged = errors.New("the line is too noisy: no request and reply both arrived whole")
	errLost    = errors.New("the board has been reset, or another program is using it")
	errEcho    = errors.New("the line only echoes what is sent")
)

// persist tries the framed request until patience runs out. Both ways together, the
// bytes are on the line for travel.
func (b *Bus) persist(want byte, travel time.Duration) error {
	giveUp, damaged := time.Now().Add(patience), 0
	for {
		sent := time.Now()
		if _, err := b.line.Write(b.framed); err != nil {
			return err
		}
		err := b.await(want, time.Now().Add(retryAfter+travel))
		if err == nil { // a slow reply counts at once, and is forgotten slowly
			b.roundTrip = max(time.Since(sent), b.roundTrip*7/8)
		}
		if errors.Is(err, errDamaged) {
			damaged++
		} else if !errors.Is(err, errSilent) {
			return err
		}
		if damaged == maxDamaged || time.Now().After(giveUp) {
			if damaged > 1 { // noise can silence the last try, but a board that dies cuts only one reply short
				return errDamaged
			}
			return err
		}
		b.retries++
	}
}

// await reads until the reply that starts with want has come, or cannot.
func (b *Bus) await(want byte, deadline time.Time) error {
	result := errSilent
	for left := time.Until(deadline); left > 0; left = time.Until(deadline) {
		if err := b.line.SetReadTimeout(left); err != nil {
			return err
		}
		n, err := b.line.Read(b.input[:])
		if err != nil {
			return fmt.Errorf("the port has gone: %w", err)
		}
		settled := false
		for _, c := range b.input[:n] {
			body, ended := b.frames.take(c)
			b.interrupts = b.interrupts || b.frames.loneFlags > 1 // one opens the reply
			switch {
			case result == nil: // what follows the reply is its double, or an interrupt
			case !ended:
				if c != flag && !settled {
					result = errDamaged // unless it comes to a good end
				}
			case body == nil || body[0]&^numberMask == kindDamaged:
				result, settled = errDamaged, true
			case body[0] == want:
				result, settled, b.reply = nil, true, append(b.reply[:0], body[1:]...)
			case body[0] == kindLost|b.number && want != kindWelcome|b.number:
				return errLost
			case body[0] >= kindTransfers:
				return errEcho
			}
		}
		if settled {
			break
		}
	}
	return result
}
