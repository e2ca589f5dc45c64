package record

import (
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

// AppendJSON appends the record as one line of JSON, newline included.
func (r *Record) AppendJSON(dst []byte) []byte {
	dst = append(dst, `{"id":`...)
	if line, ok := r.ID.Line(); ok {
		dst = strconv.AppendInt(dst, int64(line), 10)
	} else {
		dst = jsontext.AppendString(dst, r.ID.key)
	}
	dst = jsontext.AppendString(append(dst, `,"text":`...), r.Text)
	if len(r.Features) > 0 {
		dst = append(dst, `,"features":{`...)
		for i := range r.Features {
			dst = r.Features[i].appendJSON(dst)
		}
		dst = append(dst, '}')
	}
	if r.Score.IsSet() {
		dst = r.Score.Append(append(dst, `,"score":`...))
	}
	if r.Total.IsSet() {
		dst = r.Total.Append(append(dst, `,"total":`...))
	}
	dst = appendStrings(dst, "extra", r.Extra)
	if r.HasSource {
		dst = jsontext.AppendString(append(dst, `,"source":`...), r.Source)
	}
	dst = r.Links.appendJSON(dst, "links")
	dst = r.Tags.appendJSON(dst, "tags")
	dst = r.SourceTags.appendJSON(dst, "source_tags")
	dst = appendStrings(dst, "references", r.References)
	if r.System != "" {
		dst = jsontext.AppendString(append(dst, `,"system":`...), r.System)
	}
	if r.DecoderText != "" {
		dst = jsontext.AppendString(append(dst, `,"decoder_text":`...), r.DecoderText)
	}
	if len(r.DecoderLogProb) > 0 {
		dst = appendNumbers(append(dst, `,"decoder_logprob":`...), r.DecoderLogProb)
	}
	if len(r.DecoderPieces.LogProb) > 0 {
		dst = r.DecoderPieces.appendJSON(append(dst, `,"decoder_pieces":`...))
	}
	if len(r.Labels) > 0 {
		dst = append(dst, `,"labels":{`...)
		for _, label := range r.Labels {
			dst = label.Value.Append(appendKey(dst, label.Name))
		}
		dst = append(dst, '}')
	}
	if len(r.Words) > 0 {
		dst = append(dst, `,"words":{`...)
		for i := range r.Words {
			dst = r.Words[i].appendJSON(dst)
		}
		dst = append(dst, '}')
	}
	return append(appendFields(dst, r.Other), "}\n"...)
}

func (a *Annotation) appendJSON(dst []byte, name string) []byte {
	if !a.Present {
		return dst
	}
	return jsontext.AppendString(appendKey(dst, name), a.Text)
}

func (p *Pieces) appendJSON(dst []byte) []byte {
	dst = append(dst, '{')
	if p.Text != "" {
		dst = jsontext.AppendString(appendKey(dst, "text"), p.Text)
	}
	return append(appendNumbers(appendKey(dst, "logprob"), p.LogProb), '}')
}

func (f *Feature) appendJSON(dst []byte) []byte {
	dst = appendKey(dst, f.Name)
	if len(f.Values) == 1 && !f.Array {
		return f.Values[0].Append(dst)
	}
	return appendNumbers(dst, f.Values)
}

func (w *WordScores) appendJSON(dst []byte) []byte {
	dst = appendNumbers(append(appendKey(dst, w.Name), `{"logprob":`...), w.LogProb)
	dst = append(dst, `,"unknown":[`...)
	for _, position := range w.Unknown {
		dst = strconv.AppendInt(appendComma(dst), int64(position), 10)
	}
	dst = append(dst, ']')
	if w.Unnormalized {
		dst = append(dst, `,"normalized":false`...)
	}
	if w.Reading != "" {
		dst = jsontext.AppendString(append(dst, `,"reading":`...), w.Reading)
	}
	return append(appendFields(dst, w.Other), '}')
}

func appendFields(dst []byte, fields []Field) []byte {
	for _, field := range fields {
		dst = append(appendKey(dst, field.Name), field.JSON...)
	}
	return dst
}

func appendStrings(dst []byte, name string, texts []string) []byte {
	if len(texts) == 0 {
		return dst
	}
	dst = append(appendKey(dst, name), '[')
	for _, text := range texts {
		dst = jsontext.AppendString(appendComma(dst), text)
	}
	return append(dst, ']')
}

func appendNumbers(dst []byte, numbers []Number) []byte {
	dst = append(dst, '[')
	for i := range numbers {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = numbers[i].Append(dst)
	}
	return append(dst, ']')
}

func appendKey(dst []byte, key string) []byte {
	return append(jsontext.AppendString(appendComma(dst), key), ':')
}

// appendComma separates an element from the one before it, if there is one.
func appendComma(dst []byte) []byte {
	if last := dst[len(dst)-1]; last == '{' || last == '[' {
		return dst
	}
	return append(dst, ',')
}
