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
	"github.com/gatechess/gatechess/internal/train/dataset"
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

// fingerprint tells a run from one with another plan or other data.
func fingerprint(p Plan, data *dataset.Set) (sum [sha256.Size]byte, err error) {
	parts := []any{int64(p.Hidden), int64(p.Outputs), int64(p.Epochs), int64(p.Batch), int64(data.Training), p.Rate, p.Seed}
	for i := 0; i < data.Training; i += data.Training/1000 + 1 {
		r, err := data.At(i)
		if err != nil {
			return sum, err
		}
		parts = append(parts, r.Board, r.Centipawns, r.Turn)
	}
	if p.KingBuckets != 1 || p.Layers != 1 || p.ResultWeight != 0 {
		parts = append(parts, int64(p.KingBuckets), int64(p.Layers), p.ResultWeight)
	}
	return sha256.Sum256(appendAll(nil, parts)), nil
}

func appendAll(b []byte, parts []any) []byte {
	for _, part := range parts {
		b, _ = binary.Append(b, binary.LittleEndian, part) // all parts have a fixed size
	}
	return b
}

func checkpointHeader() []byte {
	return binary.LittleEndian.AppendUint16([]byte(checkpointMagic), checkpointVersion)
}

func (t *trainer) state() []any {
	m := t.model
	size := m.transformerSize() + m.lastBias(m.Outputs)
	return []any{&t.progress, m.weights[:size], m.momentum[:size], m.variance[:size]}
}

func (t *trainer) save() error {
	file := appendAll(append(checkpointHeader(), t.fingerprint[:]...), t.state())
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
	end := len(file) - 4
	rest, ok := bytes.CutPrefix(file, checkpointHeader())
	if !ok {
		return fmt.Errorf("it is not a gatechess checkpoint of format version %d", checkpointVersion)
	}
	if crc32.ChecksumIEEE(file[:end]) != binary.LittleEndian.Uint32(file[end:]) {
		return errors.New("it is damaged")
	}
	rest, ok = bytes.CutPrefix(rest, t.fingerprint[:])
	if !ok {
		return errors.New("it belongs to a run with other flags or other data")
	}
	for _, part := range t.state() {
		size, err := binary.Decode(rest, binary.LittleEndian, part)
		if err != nil {
			return errors.New("it is cut short")
		}
		rest = rest[size:]
	}
	t.model.derive()
	return nil
}

func (t *trainer) removeCheckpoint() error {
	if err := os.Remove(t.checkpointPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
