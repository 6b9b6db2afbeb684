package icons

func symbols() []*Shape {
	return []*Shape{
		shape("circle", body(path("O50 50 50"))),
		shape("square", body(path("R0 0 100 100 0"))),
		shape("triangle", body(path("M50 0 100 88 0 88"))),
		shape("diamond", body(path("M50 0 86 50 50 100 14 50"))),
		shape("pentagon", body(path("M50 0").around(5).joined())),
		shape("hexagon", body(path("M100 50").around(6).joined())),
		shape("star", body(path("M50 0 64 31").around(5).joined())),
		shape("heart", body(path("M50 24 C58 -2 100 0 100 35 C100 60 70 78 50 96").mirrored())),
		shape("plus sign", body(path("M33 33 V0 H67").around(4).joined())),
		shape("arrow", body(path("M0 33 H54 V10 L100 50 54 90 V67 H0"))),
		shape("lightning bolt", body(path("M34 0 H80 L61 35 H88 L26 100 39 58 H12"))),
		shape("shield",
			body(path("M50 0 Q68 14 92 14 V44 C92 72 72 90 50 100").mirrored())),
		shape("music note",
			body(path("M42 0 H56 C60 18 94 20 86 58 Q78 40 56 36 V78 C56 104 8 108 8 84 C8 68 28 58 42 63"))),
		shape("puzzle piece",
			body(path(`M0 24 H26 Q32 24 29 20 A38 11 13 230 490 Q44 24 50 24 H76 V50 Q76 56 80 53 A89 62 13 320 580
				Q76 68 76 74 V100 H50 Q45 100 47 95 A38 85 12 130 -130 Q31 100 26 100 H0
				V74 Q0 69 5 71 A15 62 12 220 -40 Q0 55 0 50`))),
		shape("speech bubble",
			body(path("M20 6 H80 Q100 6 100 26 V54 Q100 74 80 74 H46 L18 97 23 74 H20 Q0 74 0 54 V26 Q0 6 20 6"))),
		shape("gear",
			body(path("M40 14 43 0 H57 L60 14 64 16").around(8).joined().with(path("O50 50 15")))),
	}
}
