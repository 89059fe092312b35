// Package npy reads and writes NumPy's arrays. The library npyio decodes them,
// and this package checks first that a file holds what its header promises.
package npy

// The zip comment of a .npz file that the kit wrote names its format.
const (
	// FrameFormat has an array for each column of a frame.
	FrameFormat = "hebbkit frame 1"
	// NetworksFormat holds trained networks.
	NetworksFormat = "hebbkit networks 1"
)

// MaxValues bounds any one array, which then takes 4 GiB as float32.
const MaxValues = 1 << 30

// A Number is a type that numbers can be read into, whatever their type in the file.
type Number interface {
	float32 | float64 | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}
