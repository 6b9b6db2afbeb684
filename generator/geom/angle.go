package geom

import "sort"

// Angle is a direction in half degrees, clockwise from straight up, as on a clock:
// the hour hand at m minutes past twelve points at Angle(m).
type Angle int

// Units of Angle.
const (
	Degree Angle = 2
	Turn         = 360 * Degree
)

// One is what Sin and Cos return for 1.
const One = 1 << 16

const quarter = Turn / 4

// Norm returns the same direction in the range [0, Turn).
func (a Angle) Norm() Angle { return (a%Turn + Turn) % Turn }

// Between returns the smaller angle between two directions, at most half a turn.
func Between(a, b Angle) Angle {
	d := (a - b).Norm()
	return min(d, Turn-d)
}

// Sin returns the sine of a, times One.
func Sin(a Angle) int {
	a = a.Norm()
	sign := 1
	if a >= 2*quarter {
		a, sign = a-2*quarter, -1
	}
	return sign * sines[min(a, 2*quarter-a)]
}

// Cos returns the cosine of a, times One.
func Cos(a Angle) int { return Sin(a + quarter) }

// Polar returns the point at distance radius from center in direction a.
func Polar(center Point, radius int, a Angle) Point { return center.Add(Rotate(Point{0, -radius}, a)) }

// Rotate turns the offset p clockwise by a.
func Rotate(p Point, a Angle) Point {
	sin, cos := Sin(a), Cos(a)
	return Point{DivRound(p.X*cos-p.Y*sin, One), DivRound(p.X*sin+p.Y*cos, One)}
}

// Atan2 returns the direction of the offset p, in [0, Turn). It is the inverse of Polar, and 0 for no offset.
func Atan2(p Point) Angle {
	x, y := Abs(p.X), Abs(p.Y)
	past := func(a Angle) int { return Sin(a)*y - Cos(a)*x }
	a := Angle(sort.Search(int(quarter), func(i int) bool { return past(Angle(i)) >= 0 }))
	if a > 0 && -past(a-1) < past(a) {
		a--
	}
	if p.Y > 0 {
		a = 2*quarter - a
	}
	if p.X < 0 {
		a = -a
	}
	return a.Norm()
}

// sines is a quarter turn of Sin. It is written out because math.Sin differs between processors.
var sines = [quarter + 1]int{
	0, 572, 1144, 1716, 2287, 2859, 3430, 4001, 4572, 5142, 5712, 6281, 6850, 7419, 7987,
	8554, 9121, 9687, 10252, 10817, 11380, 11943, 12505, 13066, 13626, 14185, 14742, 15299, 15855, 16409,
	16962, 17514, 18064, 18613, 19161, 19707, 20252, 20795, 21336, 21876, 22415, 22951, 23486, 24019, 24550,
	25080, 25607, 26132, 26656, 27177, 27697, 28214, 28729, 29242, 29753, 30261, 30767, 31271, 31772, 32271,
	32768, 33262, 33754, 34242, 34729, 35212, 35693, 36172, 36647, 37120, 37590, 38057, 38521, 38982, 39441,
	39896, 40348, 40797, 41243, 41686, 42126, 42562, 42995, 43425, 43852, 44275, 44695, 45112, 45525, 45935,
	46341, 46744, 47143, 47538, 47930, 48318, 48703, 49084, 49461, 49834, 50203, 50569, 50931, 51289, 51643,
	51993, 52339, 52682, 53020, 53354, 53684, 54010, 54332, 54650, 54963, 55273, 55578, 55879, 56175, 56468,
	56756, 57040, 57319, 57594, 57865, 58131, 58393, 58650, 58903, 59152, 59396, 59635, 59870, 60100, 60326,
	60547, 60764, 60976, 61183, 61386, 61584, 61777, 61966, 62149, 62328, 62503, 62672, 62837, 62997, 63152,
	63303, 63449, 63589, 63725, 63856, 63983, 64104, 64220, 64332, 64439, 64540, 64637, 64729, 64816, 64898,
	64975, 65048, 65115, 65177, 65234, 65287, 65334, 65376, 65414, 65446, 65474, 65496, 65514, 65526, 65534,
	65536,
}
