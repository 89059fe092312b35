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

// A shape is the number of runs, inputs, hidden units and values in a run.
type shape [4]uint32

// GobEncode implements gob.GobEncoder.
func (t trained) GobEncode() ([]byte, error) {
	s := shape{uint32(len(t)), uint32(len(t[0].Layers[0]) - 1), uint32(len(t[0].Readout)), uint32(len(t[0].Flat()))}
	data, err := binary.Append(make([]byte, 0, 4*(len(s)+len(t)*int(s[3]))), binary.LittleEndian, s)
	for i := 0; err == nil && i < len(t); i++ {
		data, err = binary.Append(data, binary.LittleEndian, t[i].Flat())
	}
	return data, err
}

// GobDecode implements gob.GobDecoder.
func (t *trained) GobDecode(data []byte) error {
	var s shape
	header, err := binary.Decode(data, binary.LittleEndian, &s)
	if err != nil || len(data)-header != 4*int(s[0])*int(s[3]) {
		return errors.New("the stored weights do not fit their shape")
	}
	values := make([]float32, int(s[0])*int(s[3]))
	_, err = binary.Decode(data[header:], binary.LittleEndian, values)
	*t = nil
	for run := range slices.Chunk(values, int(s[3])) {
		*t = append(*t, network.Unflatten(run, int(s[1]), int(s[2])))
	}
	return err
}
