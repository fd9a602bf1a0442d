/* The facts that hold of a table. Mirrors column, clearing and features in kabal_engine.blind. */
#include <string.h>

#include "trainer.h"

#define ADD(row) (facts->rows[facts->count++] = (row))
#define COUNT __builtin_popcountll

enum { NO_HOLDERS = 36 };
static const CardSet CLUBS = 0x1111111111111;
static const int DISTANCE_AS_HOLDER[] = {3, 1, 0, 0, 2, 2, 3, 2};

typedef struct { int start, end, round; CardSet members, needs_home; } Run;
typedef struct { int count; Run runs[PACK]; } Runs;

static CardSet lower_in_suit(int card) { return CLUBS << (card & 3) & (BIT(card) - 1); }
static CardSet higher_in_suit(int card) { return CLUBS << card << 4 & (BIT(PACK) - 1); }
static int first_holder(int card) { return (card & ~3) + 4 + !is_red(card); }
static bool is_king(int card) { return card >= PACK - 4; }
static bool starts_run(const Pile *pile, int depth) {
    return !depth || !(takes(pile->cards[depth - 1]) & BIT(pile->cards[depth]));
}
static int footing_of_head(const Pile *pile, int depth) {
    return depth ? ON_MISFIT : pile->hidden ? ON_HIDDEN : ON_NOTHING;
}

void add_column_facts(const Pile *pile, bool spared, Facts *facts) {
    int runs = 0, lowest = RANKS;
    for (int depth = 0; depth < pile->size; depth++) runs += starts_run(pile, depth);
    ADD(SHAPE + (MIN(pile->hidden, 2) * 6 + MIN(runs, 5)) * 2 + spared);
    if (!runs) return;
    CardSet beneath = 0;
    for (int depth = 0, covers = runs; depth < pile->size; depth++) {
        int card = pile->cards[depth], rank = card >> 2;
        bool head = starts_run(pile, depth);
        int footing = head ? footing_of_head(pile, depth) : ON_HOLDER;
        covers -= head;
        ADD((spared ? SPARED_CARD : CARD) + (rank * 4 + footing) * 3 + MIN(covers, 2));
        if (footing == ON_MISFIT) {
            ADD(OVER_LOWEST + 12 + rank - lowest);
            ADD(OVER_PREVIOUS + 12 + rank - (pile->cards[depth - 1] >> 2));
        }
        if (beneath & lower_in_suit(card)) ADD(OVER_OWN_SUIT + rank * 2 + head);
        beneath |= BIT(card);
        lowest = MIN(lowest, rank);
    }
    ADD(LOWEST + (lowest * 2 + spared) * 2 + (pile->hidden > 0));
    ADD(LAST + (last_of(pile) >> 2) * 2 + spared);
}

static void find_runs(const Pile *pile, Runs *column) {
    column->count = 0;
    for (int depth = 0; depth < pile->size; depth++) {
        if (starts_run(pile, depth)) column->runs[column->count++] = (Run){.start = depth, .round = NEVER};
        Run *run = &column->runs[column->count - 1];
        run->end = depth;
        run->members |= BIT(pile->cards[depth]);
        run->needs_home = (run->needs_home | lower_in_suit(pile->cards[depth])) & ~run->members;
    }
}

static void find_rounds(const Table *table, Runs *columns, CardSet unseen) {
    CardSet lying = 0, uncovered = unseen;
    bool has_room = false;
    int left[COLUMNS];
    for (int index = 0; index < COLUMNS; index++) {
        left[index] = columns[index].count;
        for (int run = 0; run < left[index]; run++) lying |= columns[index].runs[run].members;
        if (left[index]) uncovered |= BIT(last_of(&table->piles[index]));
        has_room |= is_empty(&table->piles[index]);
    }
    for (int round = 1; round < NEVER; round++) {
        CardSet was_lying = lying, was_uncovered = uncovered;
        bool had_room = has_room;
        for (int index = 0; index < COLUMNS; index++) {
            if (!left[index]) continue;
            const Pile *pile = &table->piles[index];
            Run *run = &columns[index].runs[left[index] - 1];
            int head = pile->cards[run->start], holder = first_holder(head);
            bool has_place = is_king(head) ? had_room : was_uncovered & (BIT(holder) | BIT(holder ^ 3));
            if (run->needs_home & was_lying && !has_place) continue;
            run->round = round;
            lying &= ~run->members;
            if (--left[index]) uncovered |= BIT(pile->cards[run->start - 1]);
            else has_room |= !pile->hidden;
        }
        if (lying == was_lying) break;
    }
}

static int holders_of(int card, const uint8_t *places) {
    if (is_king(card)) return NO_HOLDERS;
    int a = places[first_holder(card)], b = places[first_holder(card) ^ 3];
    return MAX(a, b) * (MAX(a, b) + 1) / 2 + MIN(a, b);
}

static int nearest_holder(int card, const uint8_t *places) {
    if (is_king(card)) return 3;
    return MIN(DISTANCE_AS_HOLDER[places[first_holder(card)]], DISTANCE_AS_HOLDER[places[first_holder(card) ^ 3]]);
}

typedef struct { CardSet unseen, heads; uint8_t places[PACK]; } Whereabouts;

static int twin_of(int card, const Whereabouts *where) {
    return (where->unseen >> (card ^ 3) & 1) + 2 * (where->heads >> (card ^ 3) & 1);
}

static int from_home(const Table *table, int card) { return MIN((card >> 2) - table->foundations[card & 3], 4); }

static void locate(const Table *table, const Runs *columns, Whereabouts *where) {
    int reach = reach_of(table);
    for (int card = 0; card < PACK; card++) where->places[card] = where->unseen >> card & 1 ? UNSEEN : AT_HOME;
    for (int index = 0; index < COLUMNS; index++) {
        const uint8_t *cards = table->piles[index].cards;
        for (int number = 0; number < columns[index].count; number++) {
            const Run *run = &columns[index].runs[number];
            bool buried = (index < reach && reach < COLUMNS) || number < columns[index].count - 1;
            for (int depth = run->start; depth < run->end; depth++)
                where->places[cards[depth]] = buried ? BURIED_BUILT_ON : BUILT_ON;
            where->places[cards[run->end]] = buried ? BURIED_END : EXPOSED;
            where->heads |= BIT(cards[run->start]);
        }
    }
}

static void add_context_facts(const Table *table, int index, const Runs *column, const Whereabouts *where,
                              Facts *facts) {
    const Pile *pile = &table->piles[index];
    bool spared = index >= reach_of(table);
    ADD(CLEARS + ((column->count ? column->runs[0].round : 0) * 3 + MIN(pile->hidden, 2)) * 2 + spared);
    if (!column->count) return;
    uint8_t places[PACK];
    memcpy(places, where->places, PACK);
    for (int depth = 0; depth < pile->size; depth++) places[pile->cards[depth]] = ABOVE;
    CardSet blocked_by = 0;
    for (int number = 0; number < column->count; number++) {
        const Run *run = &column->runs[number];
        int covers = column->count - 1 - number, head = pile->cards[run->start];
        int footing = footing_of_head(pile, run->start), holders = holders_of(head, places);
        int blocks = blocked_by >> head & 1;
        ADD(HEAD_HOLDERS + (holders * 4 + footing + blocks) * 2 + spared);
        ADD(HEAD_TWIN + holders * 3 + twin_of(head, where));
        ADD(HEAD_RANK + ((head >> 2) * 4 + nearest_holder(head, places)) * 2 + blocks);
        ADD(HEAD_ROUND + (run->round * 4 + footing + blocks) * 3 + MIN(covers, 2));
        for (int depth = run->start; depth <= run->end; depth++) {
            int card = pile->cards[depth], burial = covers ? 2 + MIN(covers, 3) : depth == run->end ? 1 : 2;
            int below = card < 4 ? AT_HOME : places[card - 4];
            ADD(WAY_HOME + ((from_home(table, card) * 6 + burial) * 2 + spared) * 8 + below);
            places[card] = BENEATH;
            blocked_by |= higher_in_suit(card);
        }
    }
    ADD(EXPOSED_RANK + (last_of(pile) >> 2) * 3 + COUNT(takes(last_of(pile)) & where->unseen));
    if (!spared) ADD(DEAL_BLOCKS + MIN(COUNT(blocked_by & where->unseen), 11));
}

Turn turn_of(const Table *table, CardSet unseen) {
    int empty = 0;
    CardSet taken = 0;
    for (const Pile *pile = table->piles; pile < table->piles + COLUMNS; pile++) {
        empty += is_empty(pile);
        if (pile->size) taken |= takes(last_of(pile));
    }
    return (Turn){MIN(empty, 2), MIN(COUNT(taken & unseen), 7)};
}

void describe(const Table *table, CardSet unseen, Turn turn, Facts *facts) {
    Runs columns[COLUMNS];
    Whereabouts where = {.unseen = unseen};
    for (int index = 0; index < COLUMNS; index++) find_runs(&table->piles[index], &columns[index]);
    find_rounds(table, columns, unseen);
    locate(table, columns, &where);

    facts->count = 0;
    ADD(DEALS_LEFT + stage_of(table));
    for (int suit = 0; suit < 4; suit++) ADD(FOUNDATION + table->foundations[suit]);
    if (turn.empty >= 0) {
        ADD(TURN_EMPTY + turn.empty);
        ADD(TURN_FITS + turn.fits);
    }
    for (CardSet left = unseen; left; left &= left - 1) {
        int card = __builtin_ctzll(left);
        ADD(UNSEEN_CARD + ((card >> 2) * 5 + from_home(table, card)) * 6 + (card < 4 ? AT_HOME : where.places[card - 4]));
        ADD(UNSEEN_HOLDERS + holders_of(card, where.places) * 3 + twin_of(card, &where));
    }
    for (int index = 0; index < COLUMNS; index++) {
        add_column_facts(&table->piles[index], index >= reach_of(table), facts);
        add_context_facts(table, index, &columns[index], &where, facts);
    }
}
