package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/vitals"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

type vitalsFlags struct {
	scope, out, theme string
	scale             float64
	asJSON            bool
}

func vitalsCommand() *cobra.Command {
	var f vitalsFlags
	cmd := &cobra.Command{
		Use:   "vitals",
		Short: "Show how this computer is doing",
		Example: `  buddy vitals
  buddy vitals --scope disk --json
  buddy vitals --theme dark --scale 2 -o card.png`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			scope, theme, err := f.parse(cmd.Flags().Changed("theme") || cmd.Flags().Changed("scale"))
			if err != nil {
				return badUsage(err)
			}
			r := vitals.NewMonitor().Read(scope)
			if err := f.write(cmd.OutOrStdout(), r, theme); err != nil || !r.Failed() {
				return err
			}
			return errors.New("nothing could be read")
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.scope, "scope", "all", "read only this `METRIC`: "+strings.Join(vitals.ScopeNames(), ", "))
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	flags.StringVarP(&f.out, "out", "o", "", "draw the card to this PNG `FILE`; - is standard output")
	flags.StringVar(&f.theme, "theme", "light", "the card's colour `SCHEME`: light or dark")
	flags.Float64Var(&f.scale, "scale", 1, "the card's device pixel `RATIO`, 0.5 to 4")
	completeFlag(cmd, "scope", choices(vitals.ScopeNames))
	return cmd
}

func (f *vitalsFlags) parse(styled bool) (vitals.Scope, ink.Theme, error) {
	scope, badScope := vitals.ParseScope(f.scope)
	theme, err := ink.ParseTheme(f.theme)
	scaleInRange := f.scale >= motion.MinScale && f.scale <= motion.MaxScale
	switch {
	case badScope != nil:
		err = badScope
	case !scaleInRange:
		err = fmt.Errorf("bad scale %g (want 0.5 to 4)", f.scale)
	case f.out == "" && styled:
		err = errors.New("--theme and --scale are for a picture (add -o card.png)")
	case f.out != "" && f.asJSON:
		err = errors.New("--json and --out contradict each other (keep one)")
	case f.out == "-" && isTerminal(os.Stdout):
		err = errors.New("a PNG would garble the terminal (redirect the output, or name a file)")
	case f.out != "" && f.out != "-" && !strings.EqualFold(filepath.Ext(f.out), ".png"):
		err = fmt.Errorf("the card is a PNG, so %q must end in .png", f.out)
	}
	return scope, theme, err
}

func (f *vitalsFlags) write(stdout io.Writer, r *vitals.Report, theme ink.Theme) error {
	if f.asJSON {
		return json.NewEncoder(stdout).Encode(r)
	}
	if f.out == "" {
		_, err := io.WriteString(stdout, r.Text())
		return err
	}
	picture, err := r.Picture(theme, f.scale)
	if err != nil {
		return err
	}
	encode := func(w io.Writer) error { return raster.EncodePNG(w, picture, nil) }
	if f.out == "-" {
		return encode(stdout)
	}
	return atomicfile.Write(f.out, encode)
}
