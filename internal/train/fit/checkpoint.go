package fit

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/gatechess/gatechess/internal/atomicfile"
)

const (
	checkpointMagic   = "GCFITS"
	checkpointVersion = 1
)

// progress is how far a run has got.
type progress struct {
	Step      uint64
	EpochLoss float64 // summed over the epoch so far
}

func (t *trainer) checkpointPath() string { return t.Out + ".checkpoint" }

// fingerprint tells this run from one with another plan or other data.
func (t *trainer) fingerprint() (sum [sha256.Size]byte) {
	h := sha256.New()
	for _, n := range []int{t.Hidden, t.Outputs, t.Epochs, t.Batch, len(t.training)} {
		_ = binary.Write(h, binary.LittleEndian, int64(n)) // a hash cannot fail
	}
	_ = binary.Write(h, binary.LittleEndian, t.Rate)
	_ = binary.Write(h, binary.LittleEndian, t.Seed)
	for i := 0; i < len(t.training); i += len(t.training)/1000 + 1 {
		_ = binary.Write(h, binary.LittleEndian, t.training[i])
	}
	h.Sum(sum[:0])
	return sum
}

func checkpointHeader() []byte {
	return binary.LittleEndian.AppendUint16([]byte(checkpointMagic), checkpointVersion)
}

func (t *trainer) state() []any { return []any{&t.progress, t.weights, t.momentum, t.variance} }

func (t *trainer) save() error {
	fingerprint := t.fingerprint()
	file := append(checkpointHeader(), fingerprint[:]...)
	for _, part := range t.state() {
		file, _ = binary.Append(file, binary.LittleEndian, part) // all parts have a fixed size
	}
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
	return atomicfile.Store(t.checkpointPath(), func(w io.Writer) error { _, err := w.Write(file); return err })
}

func (t *trainer) resume() error {
	file, err := os.ReadFile(t.checkpointPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = t.restore(file)
	}
	if err != nil {
		return fmt.Errorf("cannot go on from %s (remove it to start afresh): %w", t.checkpointPath(), err)
	}
	return nil
}

func (t *trainer) restore(file []byte) error {
	fingerprint, end := t.fingerprint(), len(file)-4
	rest, ok := bytes.CutPrefix(file, checkpointHeader())
	if !ok {
		return fmt.Errorf("it is not a gatechess checkpoint of format version %d", checkpointVersion)
	}
	if crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return errors.New("it is damaged")
	}
	if rest, ok = bytes.CutPrefix(rest, fingerprint[:]); !ok {
		return errors.New("it belongs to a run with other flags or other data")
	}
	for _, part := range t.state() {
		size, err := binary.Decode(rest, binary.LittleEndian, part)
		if err != nil {
			return errors.New("it is cut short")
		}
		rest = rest[size:]
	}
	return nil
}

func (t *trainer) removeCheckpoint() error {
	if err := os.Remove(t.checkpointPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
