package fit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

var checkpointFormat = file.Format{OwnName: "a gatechess checkpoint", Magic: "GCFITS", Version: 1}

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
	if p.Gatemaster {
		parts = append(parts, true)
	}
	if p.From != nil {
		parts = append(parts, p.From.Encode())
	}
	return sha256.Sum256(file.AppendParts(nil, parts...)), nil
}

func (t *trainer) state() []any {
	m := t.model
	size := m.transformerSize() + m.lastBias(m.Outputs)
	return []any{&t.progress, m.weights[:size], m.momentum[:size], m.variance[:size]}
}

func (t *trainer) save() error {
	data := checkpointFormat.Encode(append([]any{t.fingerprint}, t.state()...)...)
	return file.Store(t.checkpointPath(), func(w io.Writer) error { _, err := w.Write(data); return err })
}

func (t *trainer) resume() error {
	data, err := os.ReadFile(t.checkpointPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = t.restore(data)
	}
	if err != nil {
		return fmt.Errorf("cannot go on from %s (remove it to start afresh): %w", t.checkpointPath(), err)
	}
	return nil
}

func (t *trainer) restore(data []byte) error {
	_, body, err := checkpointFormat.Decode(data)
	if err != nil {
		return err
	}
	body, ok := bytes.CutPrefix(body, t.fingerprint[:])
	if !ok {
		return errors.New("it belongs to a run with other flags or other data")
	}
	if err := file.ReadParts(body, t.state()...); err != nil {
		return err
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
