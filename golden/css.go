package golden

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// normalCSS spells a style sheet or a style attribute one way, without comments
// and with only the spaces that can mean something.
func normalCSS(text string) string {
	var out strings.Builder
	lexer := css.NewLexer(parse.NewInputString(text))
	last, spaced, ended := "{", false, false
	for {
		kind, data := lexer.Next()
		switch token := string(data); kind {
		case css.ErrorToken:
			return out.String()
		case css.CommentToken:
		case css.WhitespaceToken:
			spaced = true
		case css.SemicolonToken:
			ended = true // the last in a block is optional
		default:
			switch {
			case ended && token != "}":
				out.WriteByte(';')
			// Before ":" or "(" and after ")" a space changes a selector or a function.
			case spaced && !strings.Contains("{ } , > : (", last) && !strings.Contains("{ } , > )", token):
				out.WriteByte(' ')
			}
			if kind == css.StringToken && len(token) > 1 && !strings.ContainsAny(token[1:len(token)-1], `"\`) {
				token = `"` + token[1:len(token)-1] + `"`
			}
			out.WriteString(token)
			last, spaced, ended = token, false, false
		}
	}
}
