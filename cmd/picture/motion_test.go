package picture

import (
	"bytes"
	"net/url"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/motion"
)

func TestTheOptionsOfMotionChangeThePicture(t *testing.T) {
	for address, option := range map[string]string{
		"a.svg?state=waiting": "cue", "a.svg?state=idle": "gaze=-1,0.5", "a.svg?state=speaking": "level=0",
		"a.svg?state=progress": "progress=10%25", "a.gif?state=success&size=16&fps=5": "loop=once",
	} {
		if bytes.Equal(draw(t, address), draw(t, address+"&"+option)) {
			t.Errorf("%s makes no difference to %s", option, address)
		}
	}
	for a, b := range map[string]string{"state=Happy": "mood=happy", "mood=mood-idle": "mood=idle", "state=progress&progress=25%25": "state=progress&progress=.25"} {
		if !bytes.Equal(draw(t, "a.svg?"+a), draw(t, "a.svg?"+b)) {
			t.Errorf("%s differs from %s", a, b)
		}
	}
	for option, want := range map[string]string{"gaze=1": "two numbers", "gaze=0,2": "from -1 to 1", "level=NaN": "0 to 1", "progress=50": "10%", "cells=idle": "states sheet"} {
		_, err := parse("a.png?" + option)
		wantError(t, option, err, want)
	}
}

func TestACharactersMotionGoesWhereverAMoodDoes(t *testing.T) {
	mood, _ := motion.ParseMood("bouncing")
	own := mood.Animation()
	own.Name = "hop"
	c := &Character{Name: "c", Library: motion.Library{Motions: []*motion.Animation{own}}}
	resolve := func(address string) (*Picture, error) {
		out, text, _ := strings.Cut(address, "?")
		query, _ := url.ParseQuery(text + "&character=c")
		var settings []Setting
		for name := range query {
			o, err := LookUp(name)
			must(t, err)
			settings = append(settings, Setting{o, query.Get(name)})
		}
		spec, err := ParseSettings(settings, servedFiles{Characters{c}})
		if err != nil {
			return nil, err
		}
		return spec.ResolveFile(out)
	}
	for _, address := range []string{
		"a.png?state=*", "a.gif?mood=*&fps=5", "a.webp?state=*&animate&fps=5", "a.apng?state=*&loop=once&fps=5", "a.ico?state=*",
		"a.svg?state=*&animate&label=a", "a.gif?timeline=*,smile:1s&fps=5", "a.png?sheet=states&cells=idle,*&labels=*=a", "a.png?sheet=filmstrip&state=*",
	} {
		var files [2][]byte
		for i, name := range []string{"bouncing", "hop"} {
			p, err := resolve(strings.ReplaceAll(address, "*", name))
			must(t, err)
			files[i] = encoded(t, p)
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%s differs from the mood that it copies", address)
		}
	}
	_, err := resolve("a.png?mood=hopp")
	wantError(t, "a slip", err, "(want hop, sleeping,")
}
