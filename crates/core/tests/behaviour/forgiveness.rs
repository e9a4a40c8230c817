use crate::play::*;

#[test]
fn coyote_time_keeps_the_ground_jump_and_spends_no_air_jump() {
    // The feet leave the ledge on tick 3.
    let late = |ticks: u32| {
        open_air()
            .solid([-20.0, 0.0, 22.0, 16.0])
            .tune("coyote_time", 0.1)
            .hold(3 + ticks, "right")
            .hold(1, "jump")
    };
    assert_eq!(late(5).play().when("jump").len(), 1);
    assert_eq!(late(6).play().when("jump").len(), 0);
    assert_eq!(
        late(5)
            .tune("max_jumps", 2)
            .wait(1)
            .hold(1, "jump")
            .wait(1)
            .hold(1, "jump")
            .play()
            .when("jump")
            .len(),
        2
    );
}

#[test]
fn a_jump_does_not_leave_coyote_time_for_another() {
    assert_eq!(
        on_floor().tune("coyote_time", 1).hold(1, "jump").wait(1).hold(1, "jump").play().when("jump"),
        [1]
    );
}

#[test]
fn a_buffered_press_jumps_on_landing() {
    let early = |tick: u32| {
        on_floor()
            .tune("jump_buffer", 0.1)
            .spawn(0.0, -100.0)
            .wait(tick - 1)
            .hold(1, "jump")
            .wait(99)
            .play()
            .when("jump")
    };
    assert_eq!((early(15), early(14)), (vec![21], vec![]));
}

#[test]
fn a_head_slips_round_a_corner_that_it_barely_clips() {
    let jump = |overlap: f64, buttons| {
        let two_flush_pieces =
            on_floor().solid([8.0 - overlap, -60.0, 1.0, 8.0]).solid([9.0 - overlap, -60.0, 90.0, 8.0]);
        two_flush_pieces.tune("corner_correction", 4).tune("run_speed", 1).hold(20, buttons).play()
    };
    assert_eq!(jump(4.0, "jump").end().x, -4.0);
    near(jump(4.0, "jump").highest(), -100.0);
    assert_eq!(jump(4.5, "jump").highest(), -20.0);
    assert_eq!(jump(2.0, "jump right").highest(), -20.0);
}

#[test]
fn low_ledges_are_stepped_onto_and_down_from() {
    let kerb = |height: f64| on_floor().tune("step_height", 6).solid([50.0, -height, 50.0, height]);
    let run = kerb(6.0).hold(60, "right").play();
    assert!(run.always_grounded() && run.highest() == -6.0);
    near(run.end().x, 240.0);
    assert_eq!(kerb(6.5).hold(60, "right").play().end().x, 42.0);
    assert_eq!(kerb(6.0).solid([0.0, -45.0, 99.0, 10.0]).hold(60, "right").play().end().x, 42.0);
}
