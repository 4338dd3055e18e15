package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/session/picture"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

// svgFormat is for a picture, which is no network file.
const svgFormat netfile.Format = "svg"

var exportFormats = append(slices.Clone(netfile.WriteFormats), svgFormat)

// checkDrawing refuses the options for a drawing where nothing would be drawn.
func (f *exportFlags) checkDrawing(cmd *cobra.Command) error {
	switch {
	case f.layout && f.format != netfile.GraphML:
		return usagef("--layout goes with GraphML: end the name of -o in .graphml, or add --format graphml")
	case f.picture.Dark && f.format != svgFormat:
		return usagef("--dark goes with SVG: end the name of -o in .svg, or add --format svg")
	case cmd.Flags().Changed("seed") && !f.layout && f.format != svgFormat:
		return usagef("--seed goes with SVG, or with --layout")
	}
	return nil
}

func (a *app) exportPicture(ctx context.Context, g *model.Graph, around []model.UserID, steps int, flags exportFlags) (err error) {
	var p *picture.Picture
	bar := a.Progress("Laying out the users")
	if len(around) > 0 {
		p, err = picture.Neighbourhood(ctx, g, around[0], steps, flags.picture)
	} else {
		p, err = picture.WholeWeb(ctx, g, flags.picture)
	}
	bar.Stop()
	if err != nil {
		return err
	}
	return a.writeExport(flags.output, p.Write)
}

func (a *app) exportPlaced(ctx context.Context, g *model.Graph, flags exportFlags) error {
	bar := a.Progress("Laying out the users")
	positions, err := picture.Positions(ctx, g, flags.picture.Seed)
	bar.Stop()
	if err != nil {
		return err
	}
	return a.writeExport(flags.output, func(w io.Writer) error { return netfile.WritePlaced(w, g, positions) })
}
