package icons

func symbols() []*Shape {
	return []*Shape{
		shape("circle", body(path("O50 50 50"))),
		shape("square", body(path("R0 0 100 100 2"))),
		shape("star", body(path("M50 0 63 32").around(5).joined())),
		shape("heart", body(path("M50 24 C58 0 100 2 100 36 C100 60 70 78 50 96").mirrored())),
		shape("bell",
			dark(path("O50 86 11 O50 8 7")),
			body(path("M50 10 C70 10 78 26 78 44 C78 62 84 68 92 76 V83 H50").mirrored()),
			line(path("M13 72 H87"))),
		shape("house",
			body(path("M50 4 100 50 H86 V96 H50").mirrored()),
			light(path("R40 62 60 96 0"))),
	}
}
