package evidence

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	mp4 "github.com/abema/go-mp4"
)

const (
	timescale = 1000 // samples are timed in milliseconds
	unit      = 1 << 16
	boxHeader = 8
	// The codes of ISO/IEC 23091-2 for BT.709 primaries and the sRGB curve, which is what a canvas has.
	primariesBT709 = 1
	transferSRGB   = 13
)

// matrices has the codes of the same standard for the ways in which the encoder may have turned RGB into YUV.
var matrices = map[string]uint8{"bt709": 1, "bt470bg": 5, "smpte170m": 6}

// mux writes the samples as an MP4 of one track, with its index first so that it plays while it downloads.
func mux(made *footage) ([]byte, error) {
	if len(made.Samples) == 0 || !made.Samples[0].Key {
		return nil, errors.New("the encoder gave no key frame")
	}
	var m muxer
	head := m.box(&mp4.Ftyp{
		MajorBrand: mp4.BrandISOM(), MinorVersion: 512,
		CompatibleBrands: []mp4.CompatibleBrandElem{{CompatibleBrand: mp4.BrandISOM()}, {CompatibleBrand: mp4.BrandMP41()}},
	})
	// The index holds the offset of the data that follows it, and its size does not depend on that offset.
	offset := len(head) + len(m.index(made, 0)) + boxHeader
	var data [][]byte
	for _, s := range made.Samples {
		data = append(data, s.Data)
	}
	return slices.Concat(head, m.index(made, uint32(offset)), rawBox(mp4.BoxTypeMdat(), data...)), m.err
}

// muxer builds boxes, and keeps the errors until the end.
type muxer struct{ err error }

func (m *muxer) box(fields mp4.IImmutableBox, children ...[]byte) []byte {
	var payload bytes.Buffer
	_, err := mp4.Marshal(&payload, fields, mp4.Context{})
	m.err = errors.Join(m.err, err)
	return rawBox(fields.GetType(), payload.Bytes(), slices.Concat(children...))
}

func rawBox(kind mp4.BoxType, parts ...[]byte) []byte {
	payload := slices.Concat(parts...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(boxHeader+len(payload))), kind[:], payload)
}

func (m *muxer) index(made *footage, offset uint32) []byte {
	count := uint32(len(made.Samples))
	times, keys, sizes := &mp4.Stts{EntryCount: count}, &mp4.Stss{}, &mp4.Stsz{SampleCount: count}
	var duration uint32
	for i, s := range made.Samples {
		duration += uint32(s.MS)
		times.Entries = append(times.Entries, mp4.SttsEntry{SampleCount: 1, SampleDelta: uint32(s.MS)})
		sizes.EntrySize = append(sizes.EntrySize, uint32(len(s.Data)))
		if s.Key {
			keys.EntryCount++
			keys.SampleNumber = append(keys.SampleNumber, uint32(i+1))
		}
	}
	table := m.box(&mp4.Stbl{},
		m.box(&mp4.Stsd{EntryCount: 1}, m.format(made)), m.box(times), m.box(keys),
		m.box(&mp4.Stsc{EntryCount: 1, Entries: []mp4.StscEntry{{FirstChunk: 1, SamplesPerChunk: count, SampleDescriptionIndex: 1}}}),
		m.box(sizes), m.box(&mp4.Stco{EntryCount: 1, ChunkOffset: []uint32{offset}}),
	)
	identity := [9]int32{unit, 0, 0, 0, unit, 0, 0, 0, 1 << 30}
	flags := func(bits byte) mp4.FullBox { return mp4.FullBox{Flags: [3]byte{0, 0, bits}} }
	const enabledInMovie = 3
	return m.box(&mp4.Moov{},
		m.box(&mp4.Mvhd{Timescale: timescale, DurationV0: duration, Rate: unit, Volume: 1 << 8, Matrix: identity, NextTrackID: 2}),
		m.box(&mp4.Trak{},
			m.box(&mp4.Tkhd{
				FullBox: flags(enabledInMovie), TrackID: 1, DurationV0: duration, Matrix: identity,
				Width: uint32(made.Width * unit), Height: uint32(made.Height * unit),
			}),
			m.box(&mp4.Mdia{},
				m.box(&mp4.Mdhd{Timescale: timescale, DurationV0: duration, Language: [3]byte{'u' - 0x60, 'n' - 0x60, 'd' - 0x60}}),
				m.box(&mp4.Hdlr{HandlerType: [4]byte([]byte("vide")), Name: "repro"}),
				m.box(&mp4.Minf{},
					m.box(&mp4.Vmhd{FullBox: flags(1)}),
					m.box(&mp4.Dinf{}, m.box(&mp4.Dref{EntryCount: 1}, m.box(&mp4.Url{FullBox: flags(mp4.UrlSelfContained)}))),
					table,
				),
			),
		),
	)
}

// format is the sample entry: the codec, its configuration and the colour space.
func (m *muxer) format(made *footage) []byte {
	entry := &mp4.VisualSampleEntry{
		DataReferenceIndex: 1, Width: uint16(made.Width), Height: uint16(made.Height),
		Horizresolution: 72 * unit, Vertresolution: 72 * unit, FrameCount: 1, Depth: 24, PreDefined3: -1,
	}
	matrix := matrices[made.ColorSpace.Matrix]
	if matrix == 0 {
		matrix = matrices["smpte170m"]
	}
	colour := m.box(&mp4.Colr{
		ColourType: [4]byte([]byte("nclx")), ColourPrimaries: primariesBT709, TransferCharacteristics: transferSRGB,
		MatrixCoefficients: uint16(matrix), FullRangeFlag: made.ColorSpace.FullRange,
	})
	if made.Codec == h264 {
		entry.SetType(mp4.BoxTypeAvc1())
		return m.box(entry, rawBox(mp4.BoxTypeAvcC(), made.Description), colour)
	}
	config := &mp4.VpcC{
		Version: 1, Level: 40, BitDepth: 8, ChromaSubsampling: 1,
		ColourPrimaries: primariesBT709, TransferCharacteristics: transferSRGB, MatrixCoefficients: matrix,
	}
	if made.ColorSpace.FullRange {
		config.VideoFullRangeFlag = 1
	}
	entry.SetType(mp4.BoxTypeVp09())
	return m.box(entry, m.box(config), colour)
}
