package main

import (
	"bytes"
	"fmt"
	"math"
)

// chart draws the median times as bars, on a logarithmic scale from 0.05 ms to 1 s.
func chart(trials []*trial, measures []string) []byte {
	const left, width, bar, gap, top = 170, 480, 18, 14, 44
	colours := []string{"#1f6f5c", "#8b949e", "#c9ced3"}
	height := top + len(measures)*(len(trials)*bar+gap)

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 %d" font-family="sans-serif" `+
		`font-size="13">`+"\n", height)
	fmt.Fprintln(&svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	fmt.Fprintln(&svg, `<text x="12" y="24" font-weight="bold">Median time at 5,000 entries. Shorter is better; `+
		`the scale is logarithmic.</text>`)
	y := top
	for _, measure := range measures {
		fmt.Fprintf(&svg, `<text x="12" y="%d">%s</text>`+"\n", y+13, measure)
		for i, t := range trials {
			length := max(2, int(width*math.Log(percentile(t.times[measure], 50).Seconds()/50e-6)/math.Log(1/50e-6)))
			fmt.Fprintf(&svg,
				`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/><text x="%d" y="%d">%s ms, %s</text>`+"\n",
				left, y, length, bar-3, colours[i], left+length+6, y+12, milliseconds(t.times[measure]), t.name)
			y += bar
		}
		y += gap
	}
	return append(svg.Bytes(), "</svg>\n"...)
}
