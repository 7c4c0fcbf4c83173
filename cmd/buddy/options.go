package main

import (
	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

// optionFlags gives cmd a flag for each option of a picture. The function
// it returns lists those that were used.
func optionFlags(cmd *cobra.Command) func() []picture.Setting {
	flags := cmd.Flags()
	flags.SortFlags = false
	options := picture.Options()
	for _, option := range options {
		flag := flags.VarPF(&optionValue{option.Default, option.Kind}, option.Name, "", option.Help)
		switch option.Kind {
		case picture.Switch:
			flag.NoOptDefVal = "true"
		case picture.File: // the shell's own completion
		default:
			completeFlag(cmd, option.Name, choices(option.Choices))
		}
	}
	return func() (settings []picture.Setting) {
		for _, option := range options {
			if flag := flags.Lookup(option.Name); flag.Changed {
				settings = append(settings, picture.Setting{Option: option, Value: flag.Value.String()})
			}
		}
		return settings
	}
}

// An optionValue keeps a flag's text for package picture, which has the one
// parser and error message of each option.
type optionValue struct {
	text string
	kind picture.Kind
}

func (v *optionValue) Set(text string) error { v.text = text; return nil }
func (v *optionValue) String() string        { return v.text }

func (v *optionValue) Type() string {
	if v.kind == picture.Switch {
		return "bool" // which help shows without a value
	}
	return "value"
}

func choices(list func() []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		if list == nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return list(), cobra.ShellCompDirectiveNoFileComp
	}
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // there is no such flag
	}
}
