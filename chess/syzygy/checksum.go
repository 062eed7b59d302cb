package syzygy

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/bits"

	"golang.org/x/exp/mmap"
)

// The checksum of a file of up to 16 MiB is CityHash128 of CityHashCrc256 of its content, both
// as in version 1.0.3 of Pike and Alakuijala's CityHash. Later versions, which the Go libraries
// follow, give other numbers.

func hasRightChecksum(file *mmap.ReaderAt) bool {
	data := make([]byte, file.Len())
	_, err := file.ReadAt(data, 0)
	end := len(data) - checksumSize
	return err == nil && bytes.Equal(checksum(data[:end]), data[end:])
}

const (
	prime0 = 0xc3a5c85c97cb3127
	prime1 = 0xb492b66fbe98f273
	prime3 = 0xc949d7c7509e6557
)

func checksum(content []byte) []byte {
	w := city256(content)
	a, b := shiftMix((w[0]^prime3)*prime1)*prime1, w[1]
	c := b*prime1 + (mixPair(w[2], bits.RotateLeft64(w[3]+16, -16)) ^ w[3])
	a, b = mixPair(a, c), mixPair(shiftMix(a+w[2]), b)
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, a^b), mixPair(b, a))
}

func shiftMix(x uint64) uint64 { return x ^ x>>47 }

func mixPair(low, high uint64) uint64 {
	const multiplier = 0x9ddfea08eb382d69
	return shiftMix((high^shiftMix((low^high)*multiplier))*multiplier) * multiplier
}

func city256(content []byte) (sum [4]uint64) {
	const row, rowsInRound = 40, 6 // a row has a word for each of five lanes
	var seed uint64
	if len(content) < row*rowsInRound {
		seed = uint64(^uint32(len(content)))
		content = append(bytes.Clone(content), make([]byte, row*rowsInRound-len(content))...)
	}
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(content[at:]) }
	size := uint64(len(content))
	sum[0], sum[1] = mixPair(word(96)+prime0, size), word(120)*prime0+size
	lanes := [6]uint64{word(56) + prime0, word(96) + prime0, sum[0], sum[1], word(184) + seed, sum[0] + sum[1]}
	crcs := [5]uint64{seed}
	table, inRounds, scratch := crc32.MakeTable(crc32.Castagnoli), len(content)-len(content)%(row*rowsInRound), make([]byte, 8)
	for at := 0; at < len(content); at += row {
		multiplier, twist := uint64(prime0), 0
		if at < inRounds && at/row%2 == 0 {
			multiplier, twist = 1, 1
		}
		first := lanes[0]
		for i, turn := range [...]int{41, 27, 41, 33, 25} {
			lanes[i] = bits.RotateLeft64(lanes[i+1], -(turn^twist))*multiplier + word(min(at, len(content)-row)+8*i)
			binary.LittleEndian.PutUint64(scratch, lanes[i])
			crcs[i] = uint64(^crc32.Update(^uint32(crcs[i]), table, scratch))
		}
		lanes[5] = first
	}
	last, middle := crcs[4]+crcs[3]<<32, crcs[2]+crcs[1]<<32
	a, b, c := mixPair(lanes[0], last), lanes[1]+middle, mixPair(lanes[2], crcs[0])+crcs[3]
	last += lanes[4]
	e := mixPair(a, mixPair(lanes[3], lanes[4]+sum[0])) + last
	g := mixPair(last, crcs[3]+mixPair(middle, lanes[5])) + c
	sum[0] = e + mixPair(b, c) + a + g + middle
	a = shiftMix((a+g)*prime0)*prime0 + b
	sum[1] += a + sum[0]
	a = shiftMix(a*prime0)*prime0 + c
	sum[2] = a + sum[1]
	sum[3] = shiftMix((a+e)*prime0)*prime0 + sum[2]
	return sum
}
