package sweep

import (
	"encoding/binary"
	"errors"
	"slices"

	"hebbkit.local/hebbkit/network"
)

// trained holds the weights of a group's runs, all of one shape. It is cached
// as raw bytes: gob's own number-by-number encoding would take a tenth as long
// as the training, on one core while the others wait.
type trained []network.Weights

// A shape is the number of runs, inputs and hidden units.
type shape [3]uint32

func vectors(w network.Weights) [][]float32 {
	return slices.Concat(w.Input, [][]float32{w.HiddenBias, w.Readout, {w.OutputBias}})
}

func (s shape) values() int { return int(s[0]) * (int(s[1]+2)*int(s[2]) + 1) }

// GobEncode implements gob.GobEncoder.
func (t trained) GobEncode() ([]byte, error) {
	s := shape{uint32(len(t)), uint32(len(t[0].Input)), uint32(len(t[0].Readout))}
	data, err := binary.Append(make([]byte, 0, 4*(len(s)+s.values())), binary.LittleEndian, s)
	for _, w := range t {
		for _, v := range vectors(w) {
			if err == nil {
				data, err = binary.Append(data, binary.LittleEndian, v)
			}
		}
	}
	return data, err
}

// GobDecode implements gob.GobDecoder.
func (t *trained) GobDecode(data []byte) error {
	var s shape
	header, err := binary.Decode(data, binary.LittleEndian, &s)
	if err != nil || len(data)-header != 4*s.values() {
		return errors.New("the stored weights do not fit their shape")
	}
	values := make([]float32, s.values())
	_, err = binary.Decode(data[header:], binary.LittleEndian, values)
	take := func(n uint32) (v []float32) {
		v, values = values[:n:n], values[n:]
		return v
	}
	*t = make(trained, s[0])
	for run := range *t {
		w := &(*t)[run]
		for range s[1] {
			w.Input = append(w.Input, take(s[2]))
		}
		w.HiddenBias, w.Readout, w.OutputBias = take(s[2]), take(s[2]), take(1)[0]
	}
	return err
}
