// Package strip decodes rows of whole blocks with vector code, where the CPU and the format have any.
package strip

// Decoder writes count blocks side by side into four rows of pixels. Count is even and positive.
// The caller answers for the sizes: nothing is checked.
type Decoder func(pix *byte, stride int, blocks *byte, count int)

// Decoders has an entry for each format that this CPU can decode faster than package block does.
var Decoders = vectorDecoders()
