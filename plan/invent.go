package plan

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"mime"
	"path"
	"regexp"
	"strings"

	"github.com/repro-project/repro/script"
)

// longText is wider than any dialog, and has nowhere to break.
var longText = strings.Repeat("Loremipsum", 12)

// valuesByType are valid values for the native input types.
var valuesByType = map[string]string{
	"email": "test@example.com", "url": "https://example.com", "tel": "2025550123", "number": "2", "password": "Sample-pass-1",
	"date": "2024-03-15", "month": "2024-03", "week": "2024-W11", "time": "10:30", "datetime-local": "2024-03-15T10:30",
	"color": "#3366cc", "range": "5",
}

// typesByCaption tell the type of a plain text field from what it is called.
var typesByCaption = []struct {
	words *regexp.Regexp
	kind  string
}{
	{regexp.MustCompile(`(?i)e-?mail|邮箱`), "email"},
	{regexp.MustCompile(`(?i)\burl\b|website|网址|链接`), "url"},
	{regexp.MustCompile(`(?i)phone|mobile|电话|手机`), "tel"},
	{regexp.MustCompile(`(?i)\bmonth\b|月份`), "month"},
	{regexp.MustCompile(`(?i)\bdate\b|yyyy|日期`), "date"},
	{regexp.MustCompile(`(?i)\btime\b|hh:|时间`), "time"},
	{regexp.MustCompile(`(?i)quantity|amount|number|price|total|\bage\b|\bqty\b|数量|金额|价格`), "number"},
}

// invent makes up a value that the field should accept.
func invent(field *script.Element) string {
	if value, ok := valuesByType[field.Type]; ok {
		return value
	}
	if field.Role == "spinbutton" {
		return valuesByType["number"]
	}
	for _, by := range typesByCaption {
		if by.words.MatchString(field.Name + " " + field.Label + " " + field.Placeholder) {
			return valuesByType[by.kind]
		}
	}
	return "test"
}

var (
	fileName   = regexp.MustCompile(`[\p{L}\d_][\p{L}\d_ .()-]*\.\w{1,5}$`)
	listedFile = regexp.MustCompile(`[\w-]+\.[a-z]\w{1,4}\b`)
	fileKinds  = regexp.MustCompile(`(?i)\b(pdf|csv|json|txt|svg|zip|xml|html)\b`)
)

// fileContents are minimal valid files. Any other kind gets a picture or a line of text.
var fileContents = map[string]string{
	".csv":  "name,amount\nFirst,1\nSecond,2\n",
	".json": `{"name": "Sample", "amount": 1}`,
	".svg":  `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="64"><rect width="96" height="64" fill="#36c"/></svg>`,
	".pdf":  "%PDF-1.1\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[]/Count 0>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n",
}

// inventFile makes up the nth file, from 1, of the name or kind that the words give. By default it is a picture.
func inventFile(words string, n int) script.File {
	name := fileName.FindString(strings.Trim(words, `"`))
	if kind := fileKinds.FindString(words); name == "" && kind != "" {
		name = "sample." + strings.ToLower(kind)
	} else if name == "" {
		name = "sample.png"
	}
	extension := path.Ext(name)
	kind, _, _ := strings.Cut(mime.TypeByExtension(extension), ";")
	file := script.File{Name: name, Type: kind, Content: fmt.Appendf(nil, "Contents of sample file %d\n", n)}
	if content, ok := fileContents[strings.ToLower(extension)]; ok {
		file.Content = []byte(content)
	} else if strings.HasPrefix(kind, "image/") {
		file.Content = picture(n)
	} else if kind == "" {
		file.Type = "application/octet-stream"
	}
	return file
}

// picture is a small PNG whose colour depends on n. Browsers show it under any picture's file name.
func picture(n int) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, 96, 64))
	draw.Draw(canvas, canvas.Bounds(), image.NewUniform(color.RGBA{R: uint8(50 * n), G: 110, B: 200, A: 255}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, canvas) // writing to memory cannot fail
	return encoded.Bytes()
}
