// Package chess is the rules of chess and of Chess960.
//
// A [Position] is a small value: copy it to keep it. Unless it is the zero value,
// it is one that the rules can play from, because every way to make one checks
// it, and [Position.Play] refuses an illegal [Move]. The one call that can spoil
// a position says so in its name. A [Game] adds the history, and with it undo
// and every way in which a game ends.
//
// No square, colour, piece or move makes a call panic. But the calls that a search
// makes at every node do not check them: the functions that make a Move or a Piece,
// and those that tell of attacks. Given [NoSquare], or a value that has no name
// here, they return one that means nothing.
//
// Generating and playing moves allocates nothing. Any number of goroutines may
// read a Position or a Game, as long as none changes it.
package chess
