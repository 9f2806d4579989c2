// The score, shared by the Sound pass that plays it and the Image pass that draws it.
// Time is counted in ticks, four to a beat, and pitch in semitones from the A at 220 Hz.

const float tempo = 96.0; // @range(50, 180) Beats a minute

const int ticksInBar = 16, ticksInLoop = 64;
const int REST = -99;

// A minor, F, C and G: a bar of each.
const int roots[] = int[](0, -4, 3, -2);
const int thirds[] = int[](3, 4, 4, 4);

// Which note of the chord each tick plays: 0 is the root, 1 the third, 2 the fifth, 3 the octave...
const int pattern[] = int[](0, 2, 3, 4, REST, 3, 5, REST, 1, 2, 4, 6, REST, 5, 3, 2);

float tickSeconds() {
    return 15.0 / tempo;
}

int barOf(int tick) {
    return (tick & ticksInLoop - 1) / ticksInBar;
}

int melody(int tick) {
    int note = pattern[tick & ticksInBar - 1], bar = barOf(tick);
    if (note == REST) return REST;
    return roots[bar] + 12 * (note / 3) + (note % 3 == 0 ? 0 : note % 3 == 1 ? thirds[bar] : 7);
}

int bass(int tick) {
    int inBar = tick & ticksInBar - 1;
    return inBar == 0 || inBar == 6 || inBar == 12 ? roots[barOf(tick)] - 12 : REST;
}
