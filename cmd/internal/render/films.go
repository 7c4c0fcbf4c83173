package render

import "github.com/buddy-avatar/buddy/raster"

// Films returns what p shows, before it is encoded: one film, or one for each
// size of an icon or animation of a sprite sheet.
func (p *Picture) Films() (films []*raster.Film, err error) {
	if p.format.icon {
		for _, side := range p.sides() {
			film, err := p.filmAt(side)
			if err != nil {
				return nil, err
			}
			films = append(films, film)
		}
		return films, nil
	}
	s, err := p.prepare()
	if s.atlas == nil {
		return []*raster.Film{s.film}, err
	}
	for _, a := range s.animations {
		films = append(films, raster.NewFilm(a.Clip, p.ink(), p.background))
	}
	return films, err
}
