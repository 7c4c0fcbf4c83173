package character

import (
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

type schema = map[string]any

// WriteSchema writes the file's JSON Schema, for editors. It describes the usual
// spelling: the reader also takes other letter case, and checks more.
func WriteSchema(w io.Writer) error {
	colors := oneOrList(ref("color"))
	states := schema{}
	for _, state := range motion.States() {
		states[state.String()] = schema{"type": "string", "examples": namesOf(motion.Moods())}
	}
	root := object(described("", schema{
		"$schema": schema{"type": "string"},
		"version": schema{"const": version},
		"name":    schema{"type": "string"},
		"outline": schema{"type": "string"},
		"shape":   oneOf(geometry.BodyNames()),
		"fill":    anyOf(oneOf([]string{"ink", "original"}), colors),
		"ribbons": anyOf(oneOf([]string{"ink", "none"}), colors),
		"face": anyOf(schema{"const": "none"}, object(described("face", schema{
			"at": ref("pair"), "size": ref("number"), "spread": ref("number"), "color": ref("color"),
		}))),
		"states":  object(states),
		"motions": schema{"type": "object", "additionalProperties": schemaOf(reflect.TypeFor[motion.Animation]())},
	}), "version")
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "buddy character"
	root["definitions"] = schema{
		"number": anyOf(schema{"type": "number"}, schema{"type": "string", "pattern": `^-?[0-9.]+%$`}),
		"pair":   schema{"type": "array", "items": ref("number"), "minItems": 2, "maxItems": 2},
		"time":   anyOf(schema{"type": "string", "pattern": timePattern}, schema{"const": 0}),
		"color":  schema{"type": []string{"string", "number"}}, // YAML takes 123456 for a number
		"track":  trackSchema(),
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(root)
}

const timePattern = `^(0|-?([0-9.]+ ?(ns|µs|us|ms|s|m))+)$`

func trackSchema() schema {
	whole, tracks := schema{"type": "integer", "minimum": 1}, schema{"type": "array", "items": ref("track")}
	values := described("track", schema{
		"wave": ref("pair"), "cycles": whole, "phase": ref("number"), "level": ref("pair"), "progress": ref("pair"), "otherwise": ref("track"),
		"each": oneOrList(ref("number")), "repeat": ref("track"), "times": whole, "sum": tracks, "product": tracks,
	})
	forms := []schema{ref("number"), oneOf([]string{"level", "progress"}), keysSchema(ref("number"))}
	for _, form := range slices.Sorted(maps.Keys(trackOptions)) {
		properties := schema{form: values[form]}
		for _, option := range trackOptions[form] {
			properties[option] = values[option]
		}
		forms = append(forms, object(properties, form))
	}
	return anyOf(forms...)
}

// schemaOf mirrors decoder.into.
func schemaOf(t reflect.Type) schema {
	switch reflect.New(t).Interface().(type) {
	case *motion.Track:
		return ref("track")
	case *time.Duration:
		return ref("time")
	case *int:
		return schema{"type": "integer"}
	case *bool:
		return schema{"type": "boolean"}
	case *color.NRGBA:
		return ref("color")
	case *[]geometry.Point:
		return schema{"type": "string"}
	case *motion.Kind:
		return oneOf(motion.Kinds())
	case *motion.Layer:
		return oneOf(motion.Layers())
	case *motion.Anchor:
		return oneOf(motion.Anchors())
	case *[]motion.Key[string]:
		shape := oneOf(append(geometry.BodyNames(), motion.OwnShape))
		return anyOf(shape, keysSchema(shape))
	case *[]motion.Key[motion.Expression]:
		expression := anyOf(oneOf(namesOf(motion.Expressions())), schema{"type": "integer"})
		return anyOf(expression, keysSchema(expression))
	}
	if t.Kind() == reflect.Slice {
		return oneOrList(schemaOf(t.Elem()))
	}
	properties := schema{}
	fields, keys := fieldsOf(t)
	for i, field := range fields {
		properties[keys[i]] = schemaOf(field.Type)
	}
	required := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return t.Name()+"."+key != "Animation.length" && key != "kind" })
	whole := object(described(t.Name(), properties), required...)
	if expression, ok := properties["expression"].(schema); ok {
		return anyOf(whole, expression)
	}
	return whole
}

func keysSchema(value schema) schema {
	key := anyOf(value, object(described("key", schema{"to": value, "ease": oneOf(motion.Eases())}), "to"))
	return schema{"type": "object", "patternProperties": schema{timePattern: key}, "additionalProperties": false}
}

// described returns properties with the help for each. Draft 7 ignores what
// stands beside a reference, so the help wraps it.
func described(owner string, properties schema) schema {
	all := schema{}
	for key, property := range properties {
		all[key] = schema{"description": help[owner+"."+key], "allOf": []any{property}}
	}
	return all
}

func object(properties schema, required ...string) schema {
	return schema{"type": "object", "properties": properties, "required": append([]string{}, required...), "additionalProperties": false}
}

func ref(name string) schema            { return schema{"$ref": "#/definitions/" + name} }
func anyOf(choices ...schema) schema    { return schema{"anyOf": choices} }
func oneOf[T ~string](words []T) schema { return schema{"enum": words} }
func oneOrList(item schema) schema      { return anyOf(item, schema{"type": "array", "items": item}) }

func namesOf[T fmt.Stringer](values []T) (names []string) {
	for _, v := range values {
		names = append(names, v.String())
	}
	return names
}
