package untimed

import (
	"slices"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/gatemaster"
)

// The classes of a move, which come before its value in the order. The first list has the
// captures, the promotions, the table's move and the killer; the second has the quiet moves.
const (
	losing = iota

	killerMove  = 1
	goodCapture = 2
	tableMove   = 3

	plainMove = 1
	escape    = 2
	check     = 3
)

// A move is pseudo-legal.
type move struct {
	chess.Move
	word                     gatemaster.Move
	piece, captured          chess.PieceType
	class, value             int
	wins                     bool // by the exchange test
	fromAttacked, toAttacked bool
}

func (m *move) isQuiet() bool {
	return m.captured == chess.NoPieceType && m.Promotion() == chess.NoPieceType
}

// pawns are the men's values in the exchange test.
var pawns = [...]int{chess.Pawn: 1, 3, 3, 5, 9, 15}

// A lister makes one list of a node's moves, in the order in which the array finds them.
type lister struct {
	*Searcher
	*node
	p              *chess.Position
	us, them       chess.Color
	own, enemy     chess.Bitboard
	attacked       chess.Bitboard // by the enemy, through the king
	evasions       chess.Bitboard // where a man other than the king may go
	queue, overrun []move
}

func (s *Searcher) newLister(n *node) lister {
	p := &n.position
	l := lister{Searcher: s, node: n, p: p, us: p.Turn(), them: p.Turn().Other(), evasions: ^chess.Bitboard(0), queue: n.moves[:0], overrun: s.spare[:0]}
	l.own, l.enemy = p.ByColor(l.us), p.ByColor(l.them)
	if checkers := p.Checkers(); checkers != 0 {
		l.evasions = checkers&-checkers | chess.Between(p.King(l.us), checkers.First())
	}
	return l
}

// attacks returns what some of a side's men attack. The king of the side to move stops no ray of the enemy's.
func (l *lister) attacks(side chess.Color, men chess.Bitboard) (all chess.Bitboard) {
	occupied := l.p.Occupied()
	if side == l.them {
		occupied &^= l.p.Pieces(l.us, chess.King)
	}
	for men &= l.p.ByColor(side); men != 0; men &= men - 1 {
		if t := l.p.PieceAt(men.First()).Type(); t == chess.Pawn {
			all |= chess.PawnAttacks(side, men.First())
		} else {
			all |= chess.PieceAttacks(t, men.First(), occupied)
		}
	}
	return all
}

// add is the sorting queue. It keeps the best few in order, and the others follow as they drop out.
func (l *lister) add(m move) {
	at := len(l.queue)
	for at > 0 && (m.class > l.queue[at-1].class || m.class == l.queue[at-1].class && m.value > l.queue[at-1].value) {
		at--
	}
	l.queue = slices.Insert(l.queue, at, m)
	if len(l.queue) > gatemaster.QueueSize {
		l.overrun, l.queue = append(l.overrun, l.queue[gatemaster.QueueSize]), l.queue[:gatemaster.QueueSize]
	}
}

func (l *lister) finish() []move {
	l.moves, l.spare = append(l.queue, l.overrun...), l.overrun
	return l.moves
}

// newMove describes a move by its squares, and reports whether it can be legal as far as the chip looks.
func (l *lister) newMove(from, to chess.Square, promotion chess.PieceType) (m move, possible bool) {
	m = move{
		Move: chess.NewMove(from, to), piece: l.p.PieceAt(from).Type(), captured: l.p.PieceAt(to).Type(),
		fromAttacked: l.attacked.Has(from), toAttacked: l.attacked.Has(to),
	}
	possible = l.evasions.Has(to)
	switch {
	case l.own.Has(to) && l.p.IsChess960():
		m.Move, m.captured, possible = chess.NewCastling(from, to), chess.NoPieceType, true
	case l.own.Has(to):
		m.Move, m.captured, possible = chess.NewCastling(from, castledKing(from, to)), chess.NoPieceType, true
	case m.piece == chess.King:
		possible = !m.toAttacked
	case m.piece == chess.Pawn && l.promotes(to):
		m.Move = chess.NewPromotion(from, to, promotion)
	case m.piece == chess.Pawn && m.captured == chess.NoPieceType && from.File() != to.File():
		m.Move, m.captured, possible = chess.NewEnPassant(from, to), chess.Pawn, true
	}
	m.word = gatemaster.MoveOf(l.p, m.Move)
	return m, possible
}

func (l *lister) promotes(to chess.Square) bool { return (chess.Rank1 | chess.Rank8).Has(to) }

func castledKing(king, rook chess.Square) chess.Square {
	return chess.NewSquare(2+4*count(rook > king), king.Rank())
}

func bit(s chess.Square) chess.Bitboard { return 1 << s }

func (l *lister) epSquare() chess.Bitboard {
	if l.ep == 0 {
		return 0
	}
	return bit(chess.NewSquare(int(l.ep&7), 5-3*int(l.us)))
}

func (l *lister) ahead(squares chess.Bitboard) chess.Bitboard {
	if l.us == chess.White {
		return squares << 8
	}
	return squares >> 8
}

// quietReach is where a man can go without a capture or a promotion.
func (l *lister) quietReach(from chess.Square) chess.Bitboard {
	empty := ^l.p.Occupied()
	switch l.p.PieceAt(from).Type() {
	case chess.Pawn:
		step := l.ahead(bit(from)) & empty &^ (chess.Rank1 | chess.Rank8)
		return step | l.ahead(step&chess.RankMask(2+3*int(l.us)))&empty
	case chess.King:
		return chess.KingAttacks(from)&empty | l.castlingRooks(from)
	}
	return l.p.AttacksFrom(from) & empty
}

func (l *lister) castlingRooks(king chess.Square) (free chess.Bitboard) {
	span := func(a, b chess.Square) chess.Bitboard { return chess.Between(a, b) | bit(a) | bit(b) }
	for rooks := l.p.CastlingRooks() & l.own; rooks != 0; rooks &= rooks - 1 {
		rook := rooks.First()
		kings, others := span(king, castledKing(king, rook)), l.p.Occupied()&^(bit(king)|bit(rook))
		if (kings|span(rook, chess.NewSquare(3+2*count(rook > king), king.Rank())))&others == 0 && kings&l.attacked == 0 {
			free |= bit(rook)
		}
	}
	return free
}

// listCaptures makes the first list.
func (s *Searcher) listCaptures(n *node) []move {
	l := s.newLister(n)
	pushes := l.ahead(l.p.Pieces(l.us, chess.Pawn)) &^ l.p.Occupied() & (chess.Rank1 | chess.Rank8)
	for victims := l.attacks(l.us, l.own)&l.enemy | pushes | l.epSquare(); victims != 0; victims &= victims - 1 {
		l.addCaptures(victims.First())
	}
	if n.depth > 0 {
		l.attacked = l.attacks(l.them, l.enemy)
		l.addHint(n.ttMove, tableMove)
		l.addHint(n.killer, killerMove)
	}
	return l.finish()
}

func (l *lister) addCaptures(to chess.Square) {
	attackers := l.p.Attackers(to, l.p.Occupied())
	aggressors, defenders := attackers&l.own, attackers&l.enemy
	if !l.enemy.Has(to) {
		aggressors &= l.p.ByType(chess.Pawn)
		if l.promotes(to) {
			aggressors = bit(to ^ 8)
		}
	}
	for rest := aggressors; rest != 0; rest &= rest - 1 {
		for promotion := chess.Queen; promotion >= chess.Knight; promotion-- {
			m, possible := l.newMove(rest.First(), to, promotion)
			// The exchange test: the victim for the aggressor, and a lone defender too if another man can take back.
			gain := pawns[m.captured]
			if defenders != 0 {
				gain -= pawns[m.piece]
				if defenders.Count() == 1 && aggressors.Count() > 1 {
					gain += pawns[l.p.PieceAt(defenders.First()).Type()]
				}
			}
			queens := m.Promotion() == chess.Queen
			m.wins = gain > 0
			if queens || gain >= 0 && m.Promotion() == chess.NoPieceType {
				m.class = goodCapture
			}
			m.value = count(queens)<<9 | int(kindOf(m.captured))<<6 | count(m.wins)<<5 | int(7-kindOf(m.piece))<<2 - 384
			if possible && (m.piece != chess.King || defenders == 0) {
				l.add(m)
			}
			if m.Promotion() == chess.NoPieceType || l.depth <= 0 {
				break
			}
		}
	}
}

// addHint adds the table's move or the killer, if the position has it.
func (l *lister) addHint(word gatemaster.Move, class int) {
	from, to := chess.Square(word>>6&63), chess.Square(word&63)
	if word == 0 || !l.own.Has(from) {
		return
	}
	reach := l.quietReach(from)
	if class == tableMove && l.p.PieceAt(from).Type() == chess.Pawn {
		reach |= chess.PawnAttacks(l.us, from)&(l.enemy|l.epSquare()) | l.ahead(bit(from))&^l.p.Occupied()
	} else if class == tableMove {
		reach |= l.p.AttacksFrom(from) & l.enemy
	}
	if !reach.Has(to) {
		return
	}
	if m, possible := l.newMove(from, to, chess.Knight+chess.PieceType(word>>12)); possible {
		m.class, m.value = class, l.history.of(l.node, &m)
		l.add(m)
	}
}

// listQuiets makes the second list.
func (s *Searcher) listQuiets(n *node) []move {
	l := s.newLister(n)
	p := l.p
	l.attacked = l.attacks(l.them, l.enemy)
	byPawn := l.attacks(l.them, p.ByType(chess.Pawn))
	byMinor := byPawn | l.attacks(l.them, p.ByType(chess.Knight)|p.ByType(chess.Bishop))
	lesser := [...]chess.Bitboard{chess.Knight: byPawn, byPawn, byMinor, byMinor, 0}
	king := p.King(l.them)
	once, twice, onFiles := l.guards()
	for men := l.own; men != 0; men &= men - 1 {
		from := men.First()
		reach := l.quietReach(from)
		for ; reach != 0; reach &= reach - 1 {
			to := reach.First()
			m, possible := l.newMove(from, to, chess.NoPieceType)
			if !possible {
				continue
			}
			// A pawn does not attack the square that it steps to, and a rook or queen behind it guards it there too.
			checks, isGuarded := chess.PawnAttacks(l.them, king), once.Has(to) || onFiles.Has(from)
			if m.piece != chess.Pawn {
				checks, isGuarded = chess.PieceAttacks(m.piece, king, p.Occupied()), twice.Has(to)
			}
			switch {
			case lesser[m.piece].Has(to) || m.toAttacked && m.piece != chess.King && !isGuarded:
				m.class = losing
			case m.piece != chess.King && checks.Has(to):
				m.class = check
			case lesser[m.piece].Has(from):
				m.class = escape
			default:
				m.class = plainMove
			}
			m.value = l.history.of(n, &m)
			l.add(m)
		}
	}
	return l.finish()
}

// guards returns the squares that own men attack, those that they attack in two different ways, and
// those that they attack in the first of these: along a file, a rank or either diagonal, or as a knight, a king or a pawn.
func (l *lister) guards() (once, twice, onFiles chess.Bitboard) {
	const file, rank, rising, falling = 0, 1, 2, 3
	p := l.p
	ways := [7]chess.Bitboard{4: l.attacks(l.us, p.ByType(chess.Knight)), l.attacks(l.us, p.ByType(chess.King)), l.attacks(l.us, p.ByType(chess.Pawn))}
	for sliders := l.own &^ (p.ByType(chess.Pawn) | p.ByType(chess.Knight) | p.ByType(chess.King)); sliders != 0; sliders &= sliders - 1 {
		from := sliders.First()
		reach, higher := p.AttacksFrom(from), ^chess.Bitboard(0)<<from
		onFile, onRank := chess.FileMask(from.File()), chess.RankMask(from.Rank())
		aslant, east := reach&^(onFile|onRank), chess.Bitboard(uint8(0xff<<from.File()))*chess.FileA
		ways[file], ways[rank] = ways[file]|reach&onFile, ways[rank]|reach&onRank
		ways[rising], ways[falling] = ways[rising]|aslant&^(higher^east), ways[falling]|aslant&(higher^east)
	}
	for _, way := range ways {
		once, twice = once|way, twice|once&way
	}
	return once, twice, ways[file]
}
