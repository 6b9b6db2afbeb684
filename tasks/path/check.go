package path

import (
	"fmt"
	"slices"

	"winnow/generator/geom"
)

// The least distances that a reader needs, in pixels. Those of the route are measured from its middle.
const (
	edgeClearance  = 12
	discClearance  = 16 // between two discs
	shortestLeg    = 32 // between the discs of consecutive stops, where a direction mark must fit
	routeClearance = 24 // between the route and a disc that it doesn't visit there
	legClearance   = 32 // between two parts of the route
)

// Check judges any arrangement of stops, not only those that Layout makes.
func (s *scene) Check() error {
	if len(s.Stops) < 2 {
		return s.fault("a route needs at least two stops")
	}
	for i, at := range s.Stops {
		if named := lookAlikeIn(s.Named, at.Shape); named != nil {
			return s.fault(fmt.Sprintf("the %s could be taken for the named %s", quoted(at.Shape), quoted(named)), i)
		}
	}
	return s.checkPlacement()
}

func (s *scene) checkPlacement() error {
	if err := s.checkDiscs(); err != nil {
		return err
	}
	legs := s.route()
	for i := range legs {
		if err := s.checkLeg(legs, i); err != nil {
			return err
		}
	}
	_, err := s.tags(legs)
	return err
}

func (s *scene) checkDiscs() error {
	diameter := 2 * s.radius()
	for i, at := range s.Stops {
		if !geom.BoxAt(at.Center, diameter, diameter).In(s.Canvas.Box().Inset(edgeClearance)) {
			return s.fault("a stop is too close to the edge of the picture", i)
		}
		for k, other := range s.Stops[:i] {
			least := diameter + discClearance
			if k == i-1 {
				least = diameter + shortestLeg
			}
			if closer(at.Center, other.Center, least) {
				return s.fault("two stops are too close together", k, i)
			}
		}
	}
	return nil
}

// checkLeg holds a leg against the edge, the discs and the legs before it.
func (s *scene) checkLeg(legs []leg, i int) error {
	l := &legs[i]
	if !l.bounds.In(s.Canvas.Box().Inset(edgeClearance)) {
		return s.fault("the route runs off the picture", i, i+1)
	}
	for k, at := range s.Stops {
		if k != i && k != i+1 && l.passes(at.Center, s.radius()+routeClearance) {
			return s.fault("the route grazes a stop that it doesn't visit there", k, i, i+1)
		}
	}
	for k := range legs[:i] {
		if !l.bounds.Inset(-legClearance).Overlaps(legs[k].bounds) {
			continue
		}
		mine, theirs := l.points[:], legs[k].points[:]
		if k == i-1 {
			// Consecutive legs do meet, under the disc that they share.
			hidden := func(p geom.Point) bool { return closer(p, s.Stops[i].Center, s.radius()) }
			mine, theirs = slices.DeleteFunc(slices.Clone(mine), hidden), slices.DeleteFunc(slices.Clone(theirs), hidden)
		}
		if linesMeet(mine, theirs, legClearance) {
			return s.fault("the route crosses or grazes itself", k, k+1, i, i+1)
		}
	}
	return nil
}

func closer(a, b geom.Point, distance int) bool { return geom.Dist2(a, b) < distance*distance }
