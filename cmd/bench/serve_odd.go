//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

func init() {
	suites["routes"] = suite{"Pictures over HTTP beside the library and the command, ranked by time a pixel and frame", benchRoutes}
}

// oddTargets follow "/v1/avatar.". The server takes no animation of 1500 px.
func oddTargets() (targets []string) {
	for _, size := range []int{17, 100, 333, 1500} {
		kinds := []string{"svg?", "png?", "png?quality=best&background=14161a&", "svg?animate&"}
		if size < 1500 {
			kinds = append(kinds, "gif?", "gif?quality=fast&", "gif?quality=best&", "gif?background=transparent&", "apng?")
		}
		for _, kind := range kinds {
			targets = append(targets, fmt.Sprintf("%sstate=done&size=%d", kind, size))
		}
	}
	for _, options := range []string{
		"state=idle", "state=working", "state=waiting", "state=blocked", "state=thinking", "mood=curious",
		"state=done&theme=dark&seed=agent-7", "state=done&scale=1.33", "timeline=idle:10s,working:20s,done:30s",
	} {
		targets = append(targets, "gif?"+options+"&size=100")
	}
	return append(targets, "svg?animate&timeline=idle:10s,working:20s,done:30s&size=100")
}

// A routeCost is the wall time of one picture by each way of getting it.
type routeCost struct {
	target                         string
	pixelFrames                    int
	cold, cached, library, command time.Duration
}

func (c routeCost) each() float64 { return float64(c.cold) / float64(c.pixelFrames) }

func benchRoutes(b *bench) error {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return err
	}
	defer buddy.stop()
	var costs []routeCost
	for _, target := range oddTargets() {
		c, err := b.raceRoute(buddy, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		costs = append(costs, c)
	}
	slices.SortFunc(costs, func(c, d routeCost) int { return cmp.Compare(d.each(), c.each()) })
	table("avatar.", "cold ms", "cached ms", "library ms", "command ms", "cold over library", "cold ns a pixel and frame")
	for _, c := range costs {
		row("`%s` | %.2f | %.2f | %.2f | %.1f | %.1f | %.2f",
			c.target, ms(c.cold), ms(c.cached), ms(c.library), ms(c.command), ratio(c.cold, c.library), c.each())
	}
	return nil
}

// raceRoute times requests as a browser makes them, so text is gzipped and unzipped.
func (b *bench) raceRoute(buddy *daemon, target string) (routeCost, error) {
	name, text, _ := strings.Cut("avatar."+target, "?")
	query, queryErr := url.ParseQuery(text)
	spec, specErr := picture.Parse(query)
	p, err := spec.ResolveFile(name)
	if err := cmp.Or(queryErr, specErr, err); err != nil {
		return routeCost{}, err
	}
	args := []string{"render", "-o", b.path(name)}
	for option := range strings.SplitSeq(text, "&") {
		args = append(args, "--"+option)
	}

	var served []byte
	var drawn bytes.Buffer
	round := 0
	get := func() (err error) { // a v that is not the version changes the URL and nothing else
		served, err = buddy.get(fmt.Sprintf("/v1/avatar.%s&v=%d", target, round))
		return err
	}
	draw := func() error {
		drawn.Reset()
		return spec.Encode(context.Background(), &drawn, p.Format)
	}
	costs, err := race(5, timed(func() error { round++; return get() }), timed(get), timed(draw), command(b.buddy, args...))
	if err != nil {
		return routeCost{}, err
	}
	if !bytes.Equal(served, drawn.Bytes()) {
		return routeCost{}, fmt.Errorf("the server's %d bytes are not the library's %d", len(served), drawn.Len())
	}
	return routeCost{target, p.Avatar.Side() * p.Avatar.Side() * p.Frames, costs[0].wall, costs[1].wall, costs[2].wall, costs[3].wall}, nil
}
