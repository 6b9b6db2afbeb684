package icons

func nature() []*Shape {
	return []*Shape{
		shape("sun",
			body(path("M39 22 50 -2 61 22").around(9)),
			body(path("O50 50 30"))),
		tilted("moon", -25, body(path("M68 3 A50 50 50 20 -200 L68 97 C22 84 22 16 68 3"))),
		shape("cloud",
			body(path("M20 82 A20 62 20 180 355 A44 39 26 275 425 A73 44 13 335 465 A83 65 17 20 180"))),
		shape("raindrop", body(path("M50 0 C60 20 84 42 84 66 A50 66 34 90 180").mirrored())),
		shape("flame",
			body(path(`M46 0 C66 10 72 26 69 42 Q77 38 80 28 C98 58 90 100 50 100 C12 100 4 62 22 36 Q24 46 31 50
				C28 30 48 22 46 0`)),
			light(path("M51 58 C56 70 66 74 66 85 C66 104 34 104 34 85 C34 74 47 70 51 58"))),
		tilted("leaf", 40,
			body(path("M50 -10 C84 16 98 76 50 92").mirrored()),
			line(path("M50 16 V110").with(path("M50 48 66 32 M50 72 71 52").paired()))),
		shape("tree",
			dark(path("M50 70 H58 V100 H50").mirrored()),
			body(path("M50 0 74 28 H63 L84 55 H71 L94 83 H50").mirrored())),
		shape("flower",
			body(path("M35 29 A50 19 19 240 480").around(5).joined()),
			line(path("M50 62 V76").around(5)),
			light(path("O50 50 13"))),
		shape("cactus",
			body(path(`M37 100 V72 H28 Q8 72 8 52 V36 A17 36 9 270 450 V48 Q26 54 32 54 H37 V13 A50 13 13 270 450
				V42 H68 Q74 42 74 36 V24 A83 24 9 270 450 V40 Q92 60 72 60 H63 V100`)),
			line(path("M24 100 H76"))),
		shape("mushroom",
			light(path("M50 56 H63 L68 88 Q68 98 50 98").mirrored()),
			body(path("M50 4 C80 4 100 30 100 50 Q100 62 84 62 H50").mirrored()),
			light(path("O27 40 8 O53 23 8 O74 43 8"))),
		shape("mountain",
			body(path("M0 90 38 10 62 56 73 40 100 90")),
			light(path("M38 10 55 42 46 48 38 40 30 48 23 42"))),
	}
}
