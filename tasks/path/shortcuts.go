package path

import (
	"fmt"
	"strconv"

	"winnow/generator"
	"winnow/generator/geom"
)

var distanceShortcuts = []generator.ShortcutOf[*scene]{
	shortcut("count_by_x", "Counts the stops between the named icons from left to right.", false, countBy(xAxis)),
	shortcut("count_by_y", "Counts the stops between the named icons from top to bottom.", false, countBy(yAxis)),
	shortcut("stop_count", "Learns the answer from the number of stops.", true, func(s *scene) string {
		return strconv.Itoa(len(s.Stops))
	}),
	shortcut("x_count", "Learns the answer from the count from left to right.", true, countBy(xAxis)),
	shortcut("y_count", "Learns the answer from the count from top to bottom.", true, countBy(yAxis)),
	shortcut("x_order", "Learns the answer from the stops left of, between and right of the named icons.", true, orderBy(xAxis)),
	shortcut("y_order", "Learns the answer from the stops above, between and below the named icons.", true, orderBy(yAxis)),
	shortcut("straight_gap", "Learns the answer from the straight-line distance between the named icons.", true, func(s *scene) string {
		const band = 20
		named := s.namedSpan()
		return strconv.Itoa(geom.Dist(s.Stops[named.from].Center, s.Stops[named.to].Center) / band)
	}),
}

func shortcut(name, help string, learned bool, see func(*scene) string) generator.ShortcutOf[*scene] {
	return generator.ShortcutOf[*scene]{
		ShortcutInfo: generator.ShortcutInfo{Name: name, Help: help, Learned: learned, Limit: 34, HardLimit: 22},
		See:          ifPaired(see),
	}
}

func countBy(axis int) func(*scene) string {
	return func(s *scene) string { return strconv.Itoa(s.sidesOf(s.namedSpan())[axis].between) }
}

// orderBy sees all that an order holds, the number of stops included. Layouts are as likely as their mirror images,
// so pooling the two teaches the rule sooner.
func orderBy(axis int) func(*scene) string {
	return func(s *scene) string { return fmt.Sprint(s.sidesOf(s.namedSpan())[axis].mirrored()) }
}
