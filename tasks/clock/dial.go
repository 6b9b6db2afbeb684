package clock

import (
	"fmt"

	"winnow/generator"
	"winnow/generator/geom"
)

// Time is the minutes since 12:00, below cycle.
type Time int

const (
	hour  = 60
	cycle = 12 * hour
	// step is the minutes between the times that are drawn.
	step = 5

	minHandAngle = 20 * geom.Degree
)

// String writes the time as a reader would, such as "12:05".
func (t Time) String() string { return fmt.Sprintf("%d:%02d", (t/hour+11)%12+1, int(t%hour)) }

// HourHand is the direction of the short hand.
func (t Time) HourHand() geom.Angle { return geom.Angle(t) * geom.Turn / cycle }

// MinuteHand is the direction of the long hand.
func (t Time) MinuteHand() geom.Angle { return geom.Angle(t%hour) * geom.Turn / hour }

// HandAngle is the smaller angle between the hands.
func (t Time) HandAngle() geom.Angle { return geom.Between(t.HourHand(), t.MinuteHand()) }

// Dial is one clock. Its numerals need a radius of at least 80 pixels.
type Dial struct {
	Label  string     `json:"label"`
	Time   Time       `json:"minutes"`
	Center geom.Point `json:"center"`
	Radius int        `json:"radius"`
}

// ID names the dial in faults and traces.
func (d Dial) ID() string { return "clock_" + d.Label }

// Box returns the box around the dial.
func (d Dial) Box() geom.Box { return geom.BoxAt(d.Center, 2*d.Radius, 2*d.Radius) }

// Check returns a fault if the time can't be read.
func (d Dial) Check() error {
	if d.Time.HandAngle() < minHandAngle {
		return fault(fmt.Sprintf("at %s the hands of clock %s are too close to tell apart", d.Time, d.Label), d)
	}
	return nil
}

func fault(reason string, culprits ...Dial) error {
	f := &generator.Fault{Reason: reason}
	for _, dial := range culprits {
		f.Culprits = append(f.Culprits, dial.ID())
	}
	return f
}
