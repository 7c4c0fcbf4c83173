package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	exitFailure = 1 // or a difference
	exitUsage   = 2
)

// An exitError ends the program with a status. Without a cause it prints
// nothing, for a command that has already had its say.
type exitError struct {
	status int
	cause  error
}

func (e exitError) Error() string { return fmt.Sprint(e.cause) }
func (e exitError) Unwrap() error { return e.cause }

// badUsage marks an error as lying in what the user asked for.
func badUsage(err error) error { return exitError{exitUsage, err} }

// markFailures makes a command's own errors failures, unless it says otherwise.
// Those left unmarked come from cobra, and are about the command line.
func markFailures(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			err := run(cmd, args)
			if _, marked := errors.AsType[exitError](err); err != nil && !marked {
				return exitError{exitFailure, err}
			}
			return err
		}
	}
	for _, sub := range cmd.Commands() {
		markFailures(sub)
	}
}

// report prints the outcome of a command and returns the exit status.
func report(ctx context.Context, err error) int {
	if err == nil {
		return 0
	}
	exit, marked := errors.AsType[exitError](err)
	switch {
	case marked && exit.cause == nil:
	case ctx.Err() != nil:
		warn("interrupted")
		return exitFailure
	default:
		warn(err.Error())
	}
	if !marked {
		return exitUsage
	}
	return exit.status
}

// arguments is cobra.RangeArgs with an error that says what the command takes.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch usage := cmd.Root().Name() + " " + cmd.Use; {
		case len(args) < least:
			return fmt.Errorf("too few arguments (want %s)", usage)
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q (want %s)", args[most], usage)
		}
		return nil
	}
}

// refuseRepeatedFlags reads the command line again, since pflag keeps a flag's
// last value without a word. Flags that collect a list may be repeated.
func refuseRepeatedFlags(cmd *cobra.Command, _ []string) error {
	_, args, err := cmd.Root().Find(os.Args[1:])
	if err != nil || cmd.DisableFlagParsing {
		return err
	}
	seen := map[*pflag.Flag]bool{}
	return cmd.Flags().ParseAll(args, func(f *pflag.Flag, _ string) error {
		if _, list := f.Value.(pflag.SliceValue); seen[f] && !list {
			return fmt.Errorf("--%s is given twice", f.Name)
		}
		seen[f] = true
		return nil
	})
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if _, unknown := errors.AsType[*pflag.NotExistError](err); !unknown {
		return err
	}
	if !cmd.HasParent() && cmd.Flags().NArg() > 0 {
		return helpOrUnknownCommand(cmd, cmd.Flags().Args())
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			names = append(names, "--"+f.Name)
		}
	})
	return fmt.Errorf("%w (want one of %s)", err, strings.Join(names, ", "))
}

// warn prints one line on standard error.
func warn(message string) {
	fmt.Fprintln(os.Stderr, "buddy:", printable(message))
}

// printable escapes whatever in text could end the line or command a terminal.
func printable(text string) string {
	var b strings.Builder
	for _, c := range text {
		if unicode.IsGraphic(c) {
			b.WriteRune(c)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		}
	}
	return b.String()
}
