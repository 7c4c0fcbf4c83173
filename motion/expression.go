package motion

import (
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
)

// An Expression is a pair of eyes. Its number is its identity.
type Expression int

// The expressions that face the viewer, from which the moods are drawn. Those
// before them each look some way of their own.
const (
	Smile Expression = 25 + iota
	Neutral
	Shut
	Wide
	Frown
	Sorrow
	Flat
	Winking
)

// Expressions returns the expressions in order.
func Expressions() []Expression { return upTo[Expression](len(expressions) + len(frontalExpressions)) }

// ParseExpression returns the expression with the given number, or the given
// name in any letter case.
func ParseExpression(name string) (Expression, error) {
	n, err := strconv.Atoi(strings.TrimSpace(name))
	if err != nil {
		return parseName("expression", name, Expressions())
	}
	if err := Expression(n).check(); err != nil {
		return 0, err
	}
	return Expression(n), nil
}

// String returns the expression's name.
func (e Expression) String() string {
	switch {
	case e.check() != nil:
		return "Expression(" + strconv.Itoa(int(e)) + ")"
	case e >= Smile:
		return frontalExpressions[e-Smile].name
	}
	return expressions[e].name
}

func (e Expression) check() error {
	return checkEnum("expression", e, len(expressions)+len(frontalExpressions))
}

// loop holds the expression, swaying and blinking once.
func (e Expression) loop(a *Avatar) Motion {
	const length = 4.8
	blinks, eyes := a.blinks(length/2, length), e.eyes()
	return Motion{length: seconds(length), at: func(p *Pose, t float64) {
		p.blink = blinks.closure(t)
		a.showCalmFace(p, eyes, 0.1*wave(t, length), geometry.Point{}, 1-blinkDepth*p.blink)
	}}
}

// eyes returns the expression's true outlines.
func (e Expression) eyes() (eyes [2]geometry.Eye) {
	if e >= Smile {
		f := &frontalExpressions[e-Smile]
		return [2]geometry.Eye{f.left.eye(-1), f.right.eye(1)}
	}
	for i, f := range expressions[e].eyes {
		eyes[i] = f.capsule()
		eyes[i].Width, eyes[i].Cap = f.width, f.cap
		eyes[i].Bend, eyes[i].Hook, eyes[i].Taper, eyes[i].Skew = f.bend, f.hook, f.taper, f.skew
	}
	return eyes
}

// capsules returns the plain eyes that stand in for the true ones in fast motion.
func (e Expression) capsules() [2]geometry.Eye {
	return [2]geometry.Eye{expressions[e].eyes[0].capsule(), expressions[e].eyes[1].capsule()}
}

func lerpEyes(from, to [2]geometry.Eye, t float64) [2]geometry.Eye {
	return [2]geometry.Eye{from[0].Lerp(to[0], t), from[1].Lerp(to[1], t)}
}

// eyeFigures are the fields of a [geometry.Eye], and the width of the capsule
// that is nearest to it.
type eyeFigures struct{ x, y, degrees, length, capsuleWidth, width, cap, bend, hook, taper, skew float64 }

func (f eyeFigures) capsule() geometry.Eye {
	return geometry.Capsule(geometry.Point{X: f.x, Y: f.y}, f.degrees*degree, f.length, f.capsuleWidth)
}

// A frontalEye is a right eye that faces the viewer. Angles are in degrees.
type frontalEye struct{ x, y, angle, length, width, curl float64 }

// eye returns the eye itself on side 1, and its mirror image on side -1.
func (f frontalEye) eye(side float64) geometry.Eye {
	eye := geometry.Capsule(geometry.Point{X: side * f.x, Y: f.y}, side*f.angle*degree, f.length, f.width)
	eye.Curl = f.curl * degree
	return eye
}

// These are chosen by eye, to have the weight of the measured ones.
var frontalExpressions = [...]struct {
	name        string
	left, right frontalEye
}{
	{"smile", frontalEye{0.33, -0.08, 0, 0.31, 0.068, 215}, frontalEye{0.33, -0.08, 0, 0.31, 0.068, 215}},
	{"neutral", frontalEye{0.28, -0.05, 89, 0.25, 0.108, 0}, frontalEye{0.28, -0.05, 89, 0.25, 0.108, 0}},
	{"shut", frontalEye{0.34, 0.06, 0, 0.26, 0.06, -135}, frontalEye{0.34, 0.06, 0, 0.26, 0.06, -135}},
	{"wide", frontalEye{0.33, -0.08, 89, 0.27, 0.225, 0}, frontalEye{0.33, -0.08, 89, 0.27, 0.225, 0}},
	{"frown", frontalEye{0.32, 0, -32, 0.27, 0.098, 0}, frontalEye{0.32, 0, -32, 0.27, 0.098, 0}},
	{"sorrow", frontalEye{0.33, 0.02, 30, 0.25, 0.08, -40}, frontalEye{0.33, 0.02, 30, 0.25, 0.08, -40}},
	{"flat", frontalEye{0.32, -0.02, 0, 0.23, 0.075, 0}, frontalEye{0.32, -0.02, 0, 0.23, 0.075, 0}},
	{"winking", frontalEye{0.3, -0.07, 89, 0.28, 0.125, 0}, frontalEye{0.34, -0.07, -12, 0.3, 0.07, 165}},
}

// The figures were fitted to the outlines of nasawz/GrokBot (BSD-3-Clause,
// © 2026 nasawz) and are within 0.41% of the body's diameter of them. The names
// are model-labelled; left and right are the viewer's.
var expressions = [...]struct {
	name string
	eyes [2]eyeFigures
}{
	{"glance-up-right", [2]eyeFigures{
		{0.1956, -0.416, 63.2, 0.1979, 0.0932, 0.089, 0.093, 0.007, -0.019, 0, 0},
		{0.625, -0.4994, 62.7, 0.2008, 0.0647, 0.059, 0.103, 0.013, -0.021, 0.04, -0.01},
	}},
	{"attentive-down", [2]eyeFigures{
		{-0.2041, 0.346, 77.6, 0.2573, 0.11, 0.106, 0.103, -0.009, -0.019, 0, 0},
		{0.3189, 0.2443, 80.4, 0.258, 0.1101, 0.106, 0.105, 0.009, 0.02, 0, 0},
	}},
	{"eager-down", [2]eyeFigures{
		{-0.1467, 0.2924, 104.4, 0.3886, 0.1714, 0.169, 0.161, -0.009, 0, 0.01, 0},
		{0.4456, 0.3923, 107.3, 0.3905, 0.1584, 0.141, 0.171, 0.042, 0.055, -0.04, 0.01},
	}},
	{"startled-left", [2]eyeFigures{
		{-0.5987, 0.1483, 76, 0.2472, 0.1907, 0.19, 0.24, 0, 0, 0, 0},
		{0.0045, -0.021, 19.3, 0.2471, 0.2464, 0.246, 0.239, 0, 0, 0, 0},
	}},
	{"sleepy-right", [2]eyeFigures{
		{-0.0136, -0.0359, 11.3, 0.247, 0.0604, 0.06, 0.058, 0.001, 0.001, 0, 0},
		{0.5267, 0.0774, 12.7, 0.2079, 0.0606, 0.061, 0.053, 0.002, 0, 0, 0},
	}},
	{"squint-down", [2]eyeFigures{
		{-0.25, 0.4024, 75.3, 0.2669, 0.1191, 0.113, 0.114, -0.012, -0.029, 0, 0},
		{0.2996, 0.3029, 162.1, 0.2315, 0.0552, 0.051, 0.053, 0.012, -0.005, 0.01, 0},
	}},
	{"mild-right", [2]eyeFigures{
		{0.0407, 0.0888, 101.3, 0.1686, 0.1006, 0.1, 0.098, 0.001, 0, 0, 0.01},
		{0.502, 0.1654, 102.2, 0.1688, 0.0877, 0.085, 0.099, 0.004, 0.005, 0, 0},
	}},
	{"stern-up-right", [2]eyeFigures{
		{0.0413, -0.1355, 50.1, 0.2711, 0.1008, 0.099, 0.098, 0.005, 0, 0, 0},
		{0.514, -0.1913, 105, 0.253, 0.0964, 0.089, 0.101, 0.016, -0.028, 0.01, 0},
	}},
	{"worried-left", [2]eyeFigures{
		{-0.5399, -0.0646, 125.1, 0.2354, 0.0846, 0.079, 0.089, -0.013, -0.022, -0.01, 0},
		{-0.0565, 0.0558, 74.4, 0.2464, 0.0904, 0.089, 0.084, -0.002, 0, 0, 0.01},
	}},
	{"quizzical-down", [2]eyeFigures{
		{-0.048, 0.3809, 7.5, 0.2085, 0.1913, 0.191, 0.203, 0, 0, 0, 0},
		{0.5283, 0.2335, 113.9, 0.1093, 0.0894, 0.089, 0.106, 0, 0, 0, 0},
	}},
	{"attentive", [2]eyeFigures{
		{-0.1258, -0.0494, 103, 0.2712, 0.1105, 0.109, 0.106, -0.005, 0.001, 0, 0},
		{0.388, 0.0704, 102.8, 0.2713, 0.1058, 0.1, 0.106, 0.014, -0.002, 0, 0},
	}},
	{"eager-left", [2]eyeFigures{
		{-0.5343, 0.2015, 73.1, 0.4116, 0.1538, 0.136, 0.16, -0.048, -0.009, -0.01, 0},
		{0.034, 0.0432, 73.4, 0.4114, 0.1698, 0.169, 0.159, 0.002, 0, 0, 0},
	}},
	{"staring-down", [2]eyeFigures{
		{-0.1026, 0.3625, 16.1, 0.2474, 0.2273, 0.227, 0.239, 0, 0, 0, 0},
		{0.5205, 0.4527, 130.9, 0.2475, 0.174, 0.174, 0.244, 0, 0, 0, 0},
	}},
	{"sleepy-left", [2]eyeFigures{
		{-0.405, 0.2306, 173, 0.2213, 0.0618, 0.059, 0.054, 0.006, 0.008, 0, 0},
		{0.1512, 0.1263, 166.6, 0.2455, 0.0612, 0.059, 0.058, 0.006, -0.001, 0, -0.01},
	}},
	{"squint-up", [2]eyeFigures{
		{-0.3208, -0.1449, 101.9, 0.2846, 0.1172, 0.112, 0.118, -0.013, 0.005, 0, 0},
		{0.2265, -0.0398, 12.7, 0.232, 0.0558, 0.055, 0.052, 0.003, 0.002, 0, 0},
	}},
	{"glance-far-right", [2]eyeFigures{
		{0.4926, -0.0829, 79.7, 0.1694, 0.0886, 0.086, 0.1, 0.004, 0.001, 0, 0},
		{0.8355, -0.1492, 79.7, 0.1688, 0.055, 0.051, 0.096, 0.008, 0.001, 0, 0},
	}},
	{"stern-down-left", [2]eyeFigures{
		{-0.6105, 0.18, 75.4, 0.2716, 0.0844, 0.076, 0.099, -0.023, -0.002, 0, 0},
		{-0.1514, 0.3159, 132.1, 0.2552, 0.1012, 0.099, 0.093, 0.005, 0.004, 0, 0.01},
	}},
	{"worried-right", [2]eyeFigures{
		{-0.042, 0.0069, 105.7, 0.2467, 0.0902, 0.09, 0.085, -0.001, 0, 0, 0.01},
		{0.4567, -0.1037, 53.7, 0.2423, 0.0865, 0.081, 0.09, 0.012, 0.016, 0, 0},
	}},
	{"quizzical-up", [2]eyeFigures{
		{-0.2039, -0.1259, 121.8, 0.2084, 0.2019, 0.202, 0.204, 0, 0, 0, 0},
		{0.383, 0.0032, 89.9, 0.1099, 0.1011, 0.101, 0.109, 0, 0.001, 0, 0},
	}},
	{"attentive-left", [2]eyeFigures{
		{-0.4469, 0.2445, 76.3, 0.2683, 0.1017, 0.095, 0.109, -0.016, -0.016, -0.01, 0},
		{0.0618, 0.1523, 77.4, 0.2679, 0.1104, 0.11, 0.106, 0.001, 0.002, 0, 0},
	}},
	{"eager-down-right", [2]eyeFigures{
		{-0.0708, 0.4129, 107.1, 0.3711, 0.1718, 0.17, 0.16, 0.011, 0, 0.01, 0},
		{0.5087, 0.4785, 110.4, 0.3801, 0.1491, 0.129, 0.202, 0.05, 0.068, -0.09, 0.02},
	}},
	{"startled-down-left", [2]eyeFigures{
		{-0.5184, 0.2198, 67.2, 0.2468, 0.201, 0.201, 0.238, 0, 0, 0, 0},
		{0.1082, 0.0797, 127.4, 0.2474, 0.2444, 0.244, 0.241, 0, 0, 0, 0},
	}},
	{"sleepy-up", [2]eyeFigures{
		{-0.1995, -0.2226, 8.1, 0.2405, 0.0612, 0.059, 0.058, 0.006, -0.003, 0, 0},
		{0.3623, -0.1071, 15.4, 0.2325, 0.0612, 0.059, 0.055, 0.006, 0.007, 0, 0},
	}},
	{"squint-right", [2]eyeFigures{
		{-0.043, 0.2889, 80, 0.2743, 0.121, 0.119, 0.114, -0.006, -0.004, 0, 0},
		{0.4926, 0.1761, 161, 0.2126, 0.0564, 0.052, 0.054, 0.01, -0.012, 0.01, 0},
	}},
	{"mild-down", [2]eyeFigures{
		{-0.138, 0.2267, 96.9, 0.1637, 0.101, 0.099, 0.095, -0.001, -0.005, 0, 0},
		{0.3451, 0.2769, 101.4, 0.1648, 0.0962, 0.092, 0.1, 0.003, 0.014, -0.01, 0.01},
	}},
}
