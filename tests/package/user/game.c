#include <carom/carom.h>

#include <stdio.h>

int main(void) {
    const carom_world_def settings = carom_world_def_default();
    carom_world* world = NULL;
    if (carom_world_create(&settings, &world) != CAROM_OK) return 1;

    carom_ball_id balls[2];
    carom_ball_def heavy = carom_ball_def_default();
    carom_ball_def light = heavy;
    heavy.radius = light.radius = 0.5;
    heavy.mass = 3;
    heavy.velocity.x = 4;
    light.position.x = 3;
    carom_world_add_ball(world, &heavy, &balls[0]);
    carom_world_add_ball(world, &light, &balls[1]);

    carom_advance_options options = carom_advance_options_default();
    options.record = CAROM_EVENT_HIT;
    carom_world_advance(world, 1, &options, NULL);
    const carom_event* events = NULL;
    size_t count = 0;
    carom_world_events(world, &events, &count);
    for (size_t i = 0; i < count; ++i) printf("hit at %.3f, ", events[i].time);
    carom_world_ball(world, balls[0], &heavy);
    carom_world_ball(world, balls[1], &light);
    printf("then %.3f and %.3f\n", heavy.velocity.x, light.velocity.x);

    light.radius = 0;
    if (carom_world_add_ball(world, &light, NULL) == CAROM_BAD_ARGUMENT)
        puts("a ball with no radius is refused");
    carom_world_destroy(world);
    return 0;
}
