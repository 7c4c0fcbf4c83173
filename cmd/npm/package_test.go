package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/npm/bundle"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

var buildPackage = sync.OnceValues(func() (bundle.Files, error) { return bundle.Build(context.Background()) })

func packageFiles(t *testing.T) bundle.Files {
	t.Helper()
	testenv.Need(t, "node") // building is not worth it without
	files, err := buildPackage()
	check(t, err)
	return files
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inNode runs a module inside the package, where it can import the package by name, and returns what it prints.
func inNode(t *testing.T, module string, stdin []byte) []byte {
	t.Helper()
	dir := t.TempDir()
	check(t, packageFiles(t).Write(filepath.Join(dir, "dist")))
	manifest, err := os.ReadFile("package.json")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "package.json"), manifest, 0o666))
	libraries, err := filepath.Abs("../../.ci/node_modules")
	check(t, err)
	check(t, os.Symlink(libraries, filepath.Join(dir, "node_modules")))

	var complaints strings.Builder
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", module)
	node.Dir, node.Stdin, node.Stderr = dir, bytes.NewReader(stdin), &complaints
	out, err := node.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("node: %v\n%s", err, &complaints)
	}
	return out
}

func TestThePackageIsSmall(t *testing.T) {
	files, total := packageFiles(t), 0
	for _, data := range files {
		total += len(data)
	}
	t.Logf("the engine has %d bytes, and all files %d", len(files["engine.bin"]), total)
	if len(files["engine.bin"]) >= 900_000 || total >= 4_000_000 {
		t.Error("want under 900 kB and 4 MB")
	}
}

// randomOptions returns options that mostly go together, and a few that are wrong.
func randomOptions(r *rand.Rand) map[string]string {
	options := map[string]string{}
	oneOf := func(values ...string) string { return values[r.IntN(len(values))] }
	choice := func(name string) string {
		o, _ := picture.LookUp(name)
		return oneOf(o.Choices()...)
	}
	share := func() string { return fmt.Sprintf("%.2f", r.Float64()) }
	maybe := func(percent int, name, value string) bool {
		if r.IntN(100) >= percent {
			return false
		}
		options[name] = value
		return true
	}
	for _, name := range []string{"shape", "dots", "theme", "background", "loop"} {
		maybe(25, name, choice(name))
	}
	for _, name := range []string{"keep-body", "cue"} {
		maybe(25, name, "true")
	}
	for _, name := range []string{"level", "progress"} {
		maybe(25, name, share())
	}
	maybe(25, "gaze", "-"+share()+","+share())
	maybe(25, "character", oneOf("logo", "gradient"))
	maybe(60, "seed", oneOf("", "agent-", "名字 &=", "🙂")+fmt.Sprint(r.IntN(1000)))
	maybe(70, "size", fmt.Sprint(8+r.IntN(300)))
	maybe(30, "scale", oneOf("0.5", "1.25", "2", "3"))
	maybe(15, "label", oneOf("", `<a & "b">`, "完成"))
	maybe(15, "id-prefix", "row7")
	_ = maybe(45, "state", choice("state")) || maybe(70, "mood", choice("mood")) ||
		maybe(50, "expression", choice("expression")) || maybe(80, "timeline", "idle:500ms,"+choice("mood")+":1s")
	_ = maybe(20, "color", oneOf("purple", "#0a7")) || maybe(20, "project", "app"+share())
	if !maybe(40, "time", fmt.Sprint(r.IntN(7000), "ms")) && maybe(40, "animate", "true") {
		maybe(70, "fps", oneOf("10", "12.5", "24"))
		maybe(20, "duration", "2s")
	}
	maybe(5, oneOf("size", "state", "gaze", "time", "level", "colour"), oneOf("-7", "1e99", "what"))
	return options
}

func TestRenderSVGWritesWhatGoDoes(t *testing.T) {
	script, err := os.ReadFile("testdata/render.js")
	check(t, err)
	var characters picture.Characters
	packed := map[string]string{}
	for _, name := range []string{"logo", "gradient"} {
		c, err := new(input.Files).Character("testdata/character/" + name + ".yaml")
		check(t, err)
		data, err := c.MarshalBinary()
		check(t, err)
		characters, packed[name] = append(characters, c), base64.StdEncoding.EncodeToString(data)
	}

	r, dashed := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile("-.")
	var queries []picture.Query
	var calls []map[string]string
	var want []string
	for pictures := 0; pictures < 200; {
		query, call := picture.Query{}, map[string]string{}
		for name, value := range randomOptions(r) {
			query.Set(name, value)
			call[dashed.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })] = value
		}
		call["character"] = packed[call["character"]]
		var svg strings.Builder
		spec, err := picture.Parse(query, characters...)
		if err == nil {
			err = spec.Encode(t.Context(), &svg, picture.SVG)
		}
		if err != nil {
			fmt.Fprint(&svg, "error: ", err)
		} else {
			pictures++
		}
		queries, calls, want = append(queries, query), append(calls, call), append(want, svg.String())
	}

	stdin, err := json.Marshal(calls)
	check(t, err)
	var got []string
	check(t, json.Unmarshal(inNode(t, string(script), stdin), &got))
	for i := range want {
		if got[i] != want[i] {
			t.Errorf("%s gives\n%.200s\nwant\n%.200s", queries[i].Encode(), got[i], want[i])
		}
	}
}

// A function that package bundle has cut out would trap, which is no error of the user's.
func TestADamagedCharacterIsRefusedAndTheEngineLivesOn(t *testing.T) {
	c, err := new(input.Files).Character("testdata/character/logo.yaml")
	check(t, err)
	packed, err := c.MarshalBinary()
	check(t, err)
	inNode(t, `import assert from "node:assert";
		import { readFileSync } from "node:fs";
		import { renderSVG } from "buddy-avatar/render";
		const good = readFileSync(0), first = await renderSVG({ character: good, state: "hop" });
		await assert.rejects(renderSVG({ character: Buffer.from("version: 1") }), /^Error: character: /);
		for (let at = 0; at < good.length; at += 7) {
			const character = Uint8Array.from(good, (byte, i) => i === at ? ~byte : byte);
			await renderSVG({ character, state: "hop" }).catch((error) => assert.equal(error.cause, 400, error));
		}
		assert.equal(await renderSVG({ character: good, state: "hop" }), first);`, packed)
}

func TestOnAServerImportsAreHarmlessAndReactRendersTheStill(t *testing.T) {
	if _, err := os.Stat("../../.ci/node_modules/react-dom"); err != nil {
		testenv.Missing(t, err)
	}
	page := string(inNode(t, `import "buddy-avatar";
		import "./dist/render.js"; // which servers other than Node get
		import { Buddy } from "buddy-avatar/react";
		import { createElement } from "react";
		import { renderToString } from "react-dom/server";
		for (const props of [{ state: "done", seed: "agent-7", size: 160, gaze: "pointer", color: '"><b>' }, { state: "nonsense" }, { character: "/a.buddy" }]) {
			console.log(renderToString(createElement(Buddy, props)).replaceAll("\n", ""));
		}`, nil))
	for i, want := range []string{`(?s)shadowrootmode="open".*160px.*<svg .*<path `, `64px.*</template></buddy-avatar>$`, `64px.*</template></buddy-avatar>$`} {
		if html := strings.Split(page, "\n")[i]; !regexp.MustCompile(want).MatchString(html) || strings.Contains(html, "<b>") {
			t.Errorf("got %s\nwant it to match %s", html, want)
		}
	}
}
