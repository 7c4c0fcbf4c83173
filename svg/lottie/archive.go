package lottie

import (
	"archive/zip"
	"context"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"regexp"
	"slices"
	"time"
)

// A Theme is an ink that a dotLottie's player can switch to by name.
type Theme struct {
	Name string // of ASCII letters, digits, '-' and '_'
	Ink  color.NRGBA
}

// The names inside an archive.
const (
	animationID = "buddy"
	machineID   = "buddy"
	stateInput  = "state"
)

// object is a part of one of the archive's small files, whose keys may be in any order.
type object = map[string]any

// EncodeArchive writes the animations to w as a dotLottie (version 2). It holds
// what [Encode] writes, the themes, and a state machine named "buddy". That plays
// the animation whose name is in its string input "state", at first the first.
func EncodeArchive(ctx context.Context, w io.Writer, animations []Animation, o *Options) error {
	c, err := compose(animations, o)
	if err != nil {
		return err
	}
	plain := regexp.MustCompile(`^[\w-]+$`)
	for i, theme := range c.Themes {
		if !plain.MatchString(theme.Name) || slices.ContainsFunc(c.Themes[:i], func(t Theme) bool { return t.Name == theme.Name }) {
			return fmt.Errorf("theme %d is named %q (want a name of its own, of letters, digits, - and _)", i+1, theme.Name)
		}
	}
	archive := zip.NewWriter(w)
	add := func(name string, write func(io.Writer) error) {
		if err != nil {
			return
		}
		var file io.Writer
		// The earliest time that a ZIP can hold keeps the bytes the same from run to run.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		if file, err = archive.CreateHeader(header); err == nil {
			err = write(file)
		}
	}
	marshal := func(v object) func(io.Writer) error {
		return func(w io.Writer) error { return json.NewEncoder(w).Encode(v) }
	}
	add("manifest.json", marshal(c.manifest()))
	for _, theme := range c.Themes {
		add("t/"+theme.Name+".json", marshal(object{"rules": []object{{"id": inkSlot, "type": "Color", "value": json.RawMessage(rgba(theme.Ink))}}}))
	}
	add("s/"+machineID+".json", marshal(c.stateMachine()))
	// It comes last for lottie-android, which takes each JSON file in turn for the animation.
	add("a/"+animationID+".json", func(w io.Writer) error { return c.encode(ctx, w) })
	if err != nil {
		return err
	}
	return archive.Close()
}

func (c *composition) manifest() object {
	manifest := object{
		"version": "2", "generator": "buddy",
		"initial":       object{"animation": animationID},
		"animations":    []object{{"id": animationID}},
		"stateMachines": []object{{"id": machineID}},
	}
	var themes []object
	for _, theme := range c.Themes {
		themes = append(themes, object{"id": theme.Name})
	}
	if themes != nil {
		manifest["themes"] = themes
	}
	return manifest
}

// stateMachine gives each state its own way to every other. From a global state,
// setting the input to the state that is playing would start that again.
func (c *composition) stateMachine() object {
	var states []object
	for _, from := range c.segments {
		transitions := []object{}
		for _, to := range c.segments {
			if to.Name != from.Name {
				guard := object{"type": "String", "inputName": stateInput, "conditionType": "Equal", "compareTo": to.Name}
				transitions = append(transitions, object{"type": "Transition", "toState": to.Name, "guards": []object{guard}})
			}
		}
		states = append(states, object{
			"name": from.Name, "type": "PlaybackState", "animation": animationID, "segment": from.Name,
			"autoplay": true, "loop": !from.Clip.Once, "transitions": transitions,
		})
	}
	first := c.segments[0].Name
	return object{"initial": first, "states": states, "inputs": []object{{"type": "String", "name": stateInput, "value": first}}}
}
