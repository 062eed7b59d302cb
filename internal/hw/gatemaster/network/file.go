package network

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/gatechess/gatechess/internal/base/file"
	"github.com/gatechess/gatechess/internal/hw/array"
)

var format = file.Format{Name: "a network for Gatemaster", OwnName: "a network for Gatemaster", Magic: "GCGATE", Version: 1}

// Kind is that of a network's file.
var Kind = format.Kind()

// IsStored reports whether a row has weights: it is a man's, or the bias.
func IsStored(row int) bool {
	kind := array.Kind(row >> 6 & 7)
	return row == BiasRow || kind == array.King || kind >= array.Pawn
}

// each visits the weights in the file's order, each with its limit.
func (n *Network) each(visit func(weight *int16, limit int16)) {
	for row := range n.Rows {
		for i := 0; IsStored(row) && i < Neurons; i++ {
			visit(&n.Rows[row][i], MaxWeight)
		}
	}
	for i := range Buckets * 2 * Pairs {
		visit(&n.Outputs[i/(2*Pairs)][i/Pairs%2][i%Pairs], MaxOutputWeight)
	}
}

const weightCount = (2*6*64+1)*Neurons + Buckets*2*Pairs

// Encode returns the network's file. docs/gatemaster.md gives the format.
func (n *Network) Encode() []byte {
	weights := make([]int8, 0, weightCount)
	n.each(func(weight *int16, _ int16) { weights = append(weights, int8(*weight)) })
	return format.Encode(weights)
}

// Checksum tells one network from another. It is never 0.
func (n *Network) Checksum() uint32 { return checksumOf(n.Encode()) }

func checksumOf(file []byte) uint32 { return max(binary.LittleEndian.Uint32(file[len(file)-4:]), 1) }

func decode(data []byte) (*Network, error) {
	_, body, err := format.Decode(data)
	if err != nil {
		return nil, err
	}
	n, weights := new(Network), make([]int8, weightCount)
	if err := file.ReadParts(body, weights); err != nil {
		return nil, err
	}
	n.each(func(weight *int16, limit int16) {
		*weight, weights = int16(weights[0]), weights[1:]
		if *weight < -limit || *weight > limit {
			err = fmt.Errorf("it has a weight of %d, and the chip holds only %d to %d there", *weight, -limit, limit)
		}
	})
	return n, err
}

//go:generate go run ./genrtl ../../../../rtl/gatemaster/gatemaster_network_pkg.sv

//go:embed default.network
var builtIn []byte

// BuiltIn returns the network that a chip holds at first. The caller must not change it.
var BuiltIn = sync.OnceValue(func() *Network {
	n, err := decode(builtIn)
	if err != nil {
		panic(fmt.Errorf("the program was built with a bad network for Gatemaster: %w", err))
	}
	return n
})

// BuiltInChecksum returns that network's Checksum.
func BuiltInChecksum() uint32 { return checksumOf(builtIn) }

// Load reads a network's file, or for "" returns the built-in one. The caller must not change it.
func Load(path string) (*Network, error) {
	if path == "" {
		return BuiltIn(), nil
	}
	const largest = 1 << 20
	return file.Load("network "+path, path, largest, decode)
}
