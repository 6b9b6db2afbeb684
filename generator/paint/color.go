package paint

import (
	"encoding/binary"
	"image/color"

	"winnow/generator/geom"
)

// The least contrast, in hundredths, for text and for lines and shapes.
const (
	TextContrast  = 450
	ShapeContrast = 300
)

// The ends of shading and tinting.
var (
	Black = color.RGBA{0, 0, 0, 0xFF}
	White = color.RGBA{0xFF, 0xFF, 0xFF, 0xFF}
)

// Mix returns the colour that lies percent of the way from a to b.
func Mix(a, b color.RGBA, percent int) color.RGBA {
	mix := func(x, y uint8) uint8 { return uint8((int(x)*(100-percent) + int(y)*percent + 50) / 100) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

// Translucent returns c at an opacity in percent. Every shape can be painted with such a colour.
func Translucent(c color.RGBA, percent int) color.RGBA { return Mix(color.RGBA{}, c, percent) }

// Contrast returns the WCAG contrast ratio of two opaque colours in hundredths, from 100 to 2100, rounded down.
func Contrast(a, b color.RGBA) int {
	const flare = 10000 * linearOne / 20
	x, y := luminance(a)+flare, luminance(b)+flare
	return 100 * max(x, y) / min(x, y)
}

// Legible returns c, shaded or tinted just enough to reach a contrast (in hundredths) on surface.
// Up to TextContrast can be reached on any surface.
func Legible(c, surface color.RGBA, contrast int) color.RGBA {
	end := Black
	if isDark(surface) {
		end = White
	}
	for percent := 0; percent < 100; percent += 5 {
		if mixed := Mix(c, end, percent); Contrast(mixed, surface) >= contrast {
			return mixed
		}
	}
	return end
}

func isDark(c color.RGBA) bool { return Contrast(c, White) > Contrast(c, Black) }

func luminance(c color.RGBA) int {
	return 2126*linear[c.R] + 7152*linear[c.G] + 722*linear[c.B]
}

// ColorAt returns what has been painted at p, or at the nearest pixel of the canvas.
func (c *Canvas) ColorAt(p geom.Point) color.RGBA {
	return c.img.RGBAAt(min(max(p.X, 0), c.bounds.X1-1), min(max(p.Y, 0), c.bounds.Y1-1))
}

// wide is a pixel with 16 bits for each channel, so that one multiplication scales all four.
type wide uint64

const (
	eachChannel wide = 0x0001_0001_0001_0001
	lowBytes         = 0xFF * eachChannel
)

func widen(c color.RGBA) wide { return load([]byte{c.R, c.G, c.B, c.A}) }

func load(pix []byte) wide {
	v := wide(binary.LittleEndian.Uint32(pix))
	return (v | v<<24) & lowBytes
}

func (w wide) store(pix []byte) { binary.LittleEndian.PutUint32(pix, uint32(w|w>>24)) }

// times scales every channel by alpha/255, rounded.
func (w wide) times(alpha uint8) wide {
	v := w*wide(alpha) + 0x80*eachChannel
	return (v + v>>8&lowBytes) >> 8 & lowBytes
}

// over paints the premultiplied colour w on one pixel.
func (w wide) over(pix []byte) { (w + load(pix).times(^uint8(w>>48))).store(pix) }

const linearOne = 1000000

// linear undoes the sRGB curve. It is written out because math.Pow differs between processors.
var linear = [256]int{
	0, 304, 607, 911, 1214, 1518, 1821, 2125, 2428, 2732, 3035, 3347, 3677,
	4025, 4391, 4777, 5182, 5605, 6049, 6512, 6995, 7499, 8023, 8568, 9134, 9721,
	10330, 10960, 11612, 12286, 12983, 13702, 14444, 15209, 15996, 16807, 17642, 18500, 19382,
	20289, 21219, 22174, 23153, 24158, 25187, 26241, 27321, 28426, 29557, 30713, 31896, 33105,
	34340, 35601, 36889, 38204, 39546, 40915, 42311, 43735, 45186, 46665, 48172, 49707, 51269,
	52861, 54480, 56128, 57805, 59511, 61246, 63010, 64803, 66626, 68478, 70360, 72272, 74214,
	76185, 78187, 80220, 82283, 84376, 86500, 88656, 90842, 93059, 95307, 97587, 99899, 102242,
	104616, 107023, 109462, 111932, 114435, 116971, 119538, 122139, 124772, 127438, 130136, 132868, 135633,
	138432, 141263, 144128, 147027, 149960, 152926, 155926, 158961, 162029, 165132, 168269, 171441, 174647,
	177888, 181164, 184475, 187821, 191202, 194618, 198069, 201556, 205079, 208637, 212231, 215861, 219526,
	223228, 226966, 230740, 234551, 238398, 242281, 246201, 250158, 254152, 258183, 262251, 266356, 270498,
	274677, 278894, 283149, 287441, 291771, 296138, 300544, 304987, 309469, 313989, 318547, 323143, 327778,
	332452, 337164, 341914, 346704, 351533, 356400, 361307, 366253, 371238, 376262, 381326, 386429, 391572,
	396755, 401978, 407240, 412543, 417885, 423268, 428690, 434154, 439657, 445201, 450786, 456411, 462077,
	467784, 473531, 479320, 485150, 491021, 496933, 502886, 508881, 514918, 520996, 527115, 533276, 539479,
	545724, 552011, 558340, 564712, 571125, 577580, 584078, 590619, 597202, 603827, 610496, 617207, 623960,
	630757, 637597, 644480, 651406, 658375, 665387, 672443, 679542, 686685, 693872, 701102, 708376, 715694,
	723055, 730461, 737910, 745404, 752942, 760525, 768151, 775822, 783538, 791298, 799103, 806952, 814847,
	822786, 830770, 838799, 846873, 854993, 863157, 871367, 879622, 887923, 896269, 904661, 913099, 921582,
	930111, 938686, 947307, 955973, 964686, 973445, 982251, 991102, 1000000,
}
