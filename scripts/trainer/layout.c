/* The moves between two new cards. Mirrors layout and steps in kabal_engine.blind. */
#include <string.h>

#include "trainer.h"

static bool is_safe(const Table *table, int card) {
    const uint8_t *home = table->foundations;
    return (is_red(card) ? MIN(home[0], home[3]) : MIN(home[1], home[2])) >= card >> 2;
}

static bool is_spent(const Table *table, int card) {
    return card < 8 || (is_safe(table, card) && is_safe(table, __builtin_ctzll(takes(card))));
}

int run_start(const Pile *pile) {
    int start = MAX(pile->size - 1, 0);
    while (start && takes(pile->cards[start - 1]) & BIT(pile->cards[start])) start--;
    return start;
}

typedef struct {
    CardSet by_column[COLUMNS], by_any;
    int empty[2]; /* The first empty column that the next deal reaches, and the first that it spares. */
} Takers;

static Step *add_column_steps(const Takers *takers, int card, int source, int skipped_side, Step *next) {
    if (takers->by_any & BIT(card))
        for (int target = 0; target < COLUMNS; target++)
            if (takers->by_column[target] & BIT(card)) *next++ = (Step){card, source, target};
    for (int side = 0; side < 2; side++)
        if (takers->empty[side] >= 0 && side != skipped_side) *next++ = (Step){card, source, takers->empty[side]};
    return next;
}

int list_steps(const Table *table, Step *steps) {
    Takers takers = {.empty = {-1, -1}};
    Step *next = steps;
    int reach = reach_of(table);
    for (int index = 0; index < COLUMNS; index++) {
        const Pile *pile = &table->piles[index];
        if (pile->size) {
            takers.by_any |= takers.by_column[index] = takes(last_of(pile));
            if (is_ready(table, last_of(pile))) *next++ = (Step){last_of(pile), index, HOME};
        } else if (!pile->hidden && takers.empty[index >= reach] < 0) {
            takers.empty[index >= reach] = index;
        }
    }
    for (int source = 0; source < COLUMNS; source++) {
        const Pile *pile = &table->piles[source];
        for (int depth = run_start(pile); depth < pile->size; depth++) {
            bool whole = !depth && !pile->hidden;
            next = add_column_steps(&takers, pile->cards[depth], source, whole ? source >= reach : -1, next);
        }
    }
    for (int suit = 0; suit < 4; suit++) {
        int card = (table->foundations[suit] - 1) * 4 + suit;
        if (card >= 0 && !is_spent(table, card)) next = add_column_steps(&takers, card, HOME, -1, next);
    }
    return next - steps;
}

/* A null pile is the foundation. */
void move_cards(Pile *source, Pile *target, int card) {
    if (!source) {
        target->cards[target->size++] = card;
        return;
    }
    int depth = source->size - 1;
    while (source->cards[depth] != card) depth--;
    if (target)
        for (int index = depth; index < source->size; index++) target->cards[target->size++] = source->cards[index];
    source->size = depth;
}

void take_step(Table *table, Step step) {
    Pile *piles = table->piles;
    move_cards(step.source == HOME ? NULL : piles + step.source, step.target == HOME ? NULL : piles + step.target,
               step.card);
    table->foundations[step.card & 3] += (step.target == HOME) - (step.source == HOME);
}

bool forced_step(const Table *table, Step *step) {
    for (int source = 0; source < COLUMNS; source++) {
        const Pile *pile = &table->piles[source];
        if (pile->size && is_ready(table, last_of(pile)) && is_spent(table, last_of(pile))) {
            *step = (Step){last_of(pile), source, HOME};
            return true;
        }
    }
    return false;
}

/* The order of the columns matters only as far as the next deal reaches some of them and not others. */
uint64_t key_of(const Table *table) {
    uint64_t key = 0;
    for (int index = 0; index < COLUMNS; index++) {
        const Pile *pile = &table->piles[index];
        uint64_t hash = 1 + pile->hidden * 2 + (index < reach_of(table));
        for (int depth = 0; depth < pile->size; depth++) hash = hash * 1000003 + pile->cards[depth];
        hash *= 0x9E3779B97F4A7C15;
        key += (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9;
    }
    return key;
}

CardSet unseen_cards(const Table *table) {
    CardSet unseen = 0;
    for (int card = 0; card < PACK; card++)
        if (card >> 2 >= table->foundations[card & 3]) unseen |= BIT(card);
    for (const Pile *pile = table->piles; pile < table->piles + COLUMNS; pile++)
        for (int depth = 0; depth < pile->size; depth++) unseen &= ~BIT(pile->cards[depth]);
    return unseen;
}
