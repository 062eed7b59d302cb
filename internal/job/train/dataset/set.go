package dataset

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

const (
	heldOutShare = 50 // one record in so many, from the end, where it shares no game with the rest
	mostHeldOut  = 500_000
	// shuffledBlocks are in memory at a time: some 2.5 million records, from 25,000 games.
	shuffledBlocks = 8192
)

// A Set is the files of a fit. Its memory does not grow with them.
type Set struct {
	// Training counts the records before the held-out ones. Those among them that repeat a
	// held-out position are never dealt out.
	Training int
	HeldOut  []Record

	files   []*dataFile
	blocks  int // that have training records
	heldOut map[uint64]struct{}
}

// OpenSet opens files that hold at least the fewest records, and tells torn of each that is cut short.
func OpenSet(paths []string, fewest int, torn func(path string)) (*Set, error) {
	s := &Set{heldOut: map[uint64]struct{}{}}
	total := 0
	for _, path := range paths {
		f, err := open(path)
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		if f.Torn {
			torn(path)
		}
		s.files, total = append(s.files, f), total+f.Records
	}
	if total < max(fewest, heldOutShare) {
		return nil, errors.Join(fmt.Errorf("the data has %d positions, and training needs at least %d", total, max(fewest, heldOutShare)), s.Close())
	}
	s.Training = total - min(total/heldOutShare, mostHeldOut)
	if err := s.holdOut(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Set) holdOut() error {
	left := s.Training
	for _, f := range s.files {
		training := min(left, f.Records)
		left -= training
		if training > 0 {
			last, err := f.blockOf(training - 1)
			if err != nil {
				return err
			}
			s.blocks += last + 1
		}
		err := f.each(training, func(records []Record) error { s.HeldOut = append(s.HeldOut, records...); return nil })
		if err != nil {
			return err
		}
	}
	for i := range s.HeldOut {
		s.heldOut[s.HeldOut[i].key()] = struct{}{}
	}
	return nil
}

// Close closes the files.
func (s *Set) Close() (err error) {
	for _, f := range s.files {
		err = errors.Join(err, f.Close())
	}
	return err
}

// At returns a record, counting through all the files.
func (s *Set) At(i int) (Record, error) {
	files := s.files
	for ; i >= files[0].Records; files = files[1:] {
		i -= files[0].Records
	}
	block, err := files[0].blockOf(i)
	if err != nil {
		return Record{}, err
	}
	records, first, err := files[0].readBlock(nil, block)
	if err == nil && first > i {
		err = files[0].damaged(block, errors.New("it does not follow the block before it"))
	}
	if err != nil {
		return Record{}, err
	}
	return records[i-first], nil
}

// StepsPerEpoch returns how many batches of about that size the training records make.
func (s *Set) StepsPerEpoch(batch int) int { return max(s.Training/batch, 1) }

// A Stream deals out one thread's share of each batch. Every epoch takes the blocks in a new
// order, some thousands at a time, and shuffles their records.
type Stream struct {
	*Set
	seed          uint64
	steps, rounds int // in an epoch; a round is the steps that one shuffle serves
	share, shares int
	together      int // records in a row that a shuffle does not part

	loaded  int // the round, counted through all epochs
	records []Record
}

// Stream returns one of so many shares. Its batches are made of runs of records that were together in a file.
func (s *Set) Stream(seed uint64, batch, together, share, shares int) *Stream {
	steps := s.StepsPerEpoch(batch)
	rounds := min((s.blocks+shuffledBlocks-1)/shuffledBlocks, steps)
	return &Stream{Set: s, seed: seed, steps: steps, rounds: rounds, share: share, shares: shares, together: together, loaded: -1}
}

// Batch returns the records for a step, counted from 0 through all epochs. They depend on
// nothing that came before, so a fit can go on from any step.
func (s *Stream) Batch(step int) ([]Record, error) {
	epoch, step := step/s.steps, step%s.steps
	round := int((int64(step+1)*int64(s.rounds) - 1) / int64(s.steps))
	if s.loaded != epoch*s.rounds+round {
		if err := s.load(epoch, round); err != nil {
			return nil, err
		}
		s.loaded = epoch*s.rounds + round
	}
	first, end := part(s.steps, round, s.rounds)
	first, end = part((len(s.records)+s.together-1)/s.together, step-first, end-first)
	return s.records[min(first*s.together, len(s.records)):min(end*s.together, len(s.records))], nil
}

// part returns the bounds of one of so many nearly equal parts of n things.
func part(n, i, parts int) (first, end int) {
	return int(int64(n) * int64(i) / int64(parts)), int(int64(n) * int64(i+1) / int64(parts))
}

func (s *Stream) load(epoch, round int) (err error) {
	// Striding through the blocks by a number prime to their count visits each once.
	n := uint64(s.blocks)
	rng := rand.New(rand.NewPCG(s.seed, uint64(epoch)))
	start, stride := rng.Uint64N(n), n/4+rng.Uint64N(n/2+1)
	for gcd(stride, n) != 1 {
		stride++
	}
	s.records, s.loaded = s.records[:0], -1
	for i, end := part(s.blocks, round*s.shares+s.share, s.rounds*s.shares); i < end; i++ {
		high, low := bits.Mul64(uint64(i), stride)
		block, files := int((bits.Rem64(high, low, n)+start)%n), s.files
		for ; block >= files[0].blocks; files = files[1:] {
			block -= files[0].blocks
		}
		s.records, _, err = files[0].readBlock(s.records, block)
		if err != nil {
			return err
		}
	}
	s.records = slices.DeleteFunc(s.records, func(r Record) bool {
		_, isHeldOut := s.heldOut[r.key()]
		return isHeldOut
	})
	rng = rand.New(rand.NewPCG(rng.Uint64(), uint64(round*s.shares+s.share)))
	rng.Shuffle(len(s.records)/s.together, func(a, b int) {
		one, other := s.records[a*s.together:][:s.together], s.records[b*s.together:]
		for i := range one {
			one[i], other[i] = other[i], one[i]
		}
	})
	return nil
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
