//! What each page says, checked on the frames themselves rather than by the pages' judges.

use hangtime_lessons::{Frame, Run};

use crate::{broken, initial, lanes};

fn first(frames: &[Frame], is_it: impl Fn(&Frame) -> bool) -> Option<usize> {
    frames.iter().position(is_it)
}

fn jumps(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.jumped).count()
}

fn final_y(frames: &[Frame]) -> f64 {
    frames.last().unwrap().position.y
}

fn figure(frame: &Frame, label: &str) -> String {
    frame.figures.iter().find(|(name, _)| *name == label).unwrap().1.clone()
}

fn with(mut run: Run, label: &str, value: f64) -> Run {
    run.set(label, value).unwrap();
    run
}

#[test]
fn the_box_starts_40_below_the_top_and_gains_3_on_each_frame() {
    let tops =
        |name| lanes::<2>(&initial(name))[0][..4].iter().map(|it| it.position.y - 40.0).collect::<Vec<_>>();
    assert_eq!(tops("steady"), [40.0, 43.0, 46.0, 49.0]);
    assert_eq!(tops("faster"), [40.0, 43.0, 49.0, 58.0]);
}

#[test]
fn a_fall_counted_in_frames_depends_on_the_frame_rate() {
    for name in ["steady", "faster"] {
        // A twelfth of a second is 5 frames at 60, and 12 at 144.
        let (slow, fast) = (initial(name), broken(name));
        let gap =
            |lane: usize| lanes::<2>(&fast)[lane][12].position.y - lanes::<2>(&slow)[lane][5].position.y;
        assert!(gap(0) > 20.0, "{name}");
        assert!(gap(1).abs() < 1e-9, "{name}");
    }
}

#[test]
fn the_box_jumps_back_without_being_seen_on_the_floor() {
    let run = broken("floor");
    let lowest = lanes(&run).map(|frames| frames.iter().map(|frame| frame.position.y).fold(0.0, f64::max));
    assert_eq!(lowest, [390.0 - 37.0, 390.0]);
    assert_eq!(lanes(&run).map(|frames| first(frames, |frame| frame.reset)), [Some(14), Some(16)]);
}

#[test]
fn the_box_seems_to_freeze_if_its_speed_is_not_reset() {
    let run = broken("freeze");
    let [usual, core] = lanes(&run);
    assert!(usual[106..].iter().all(|frame| frame.position == usual[0].position));
    assert!(usual[140].velocity.y > usual[106].velocity.y);
    assert!(core.windows(2).all(|pair| pair[0].position != pair[1].position));
}

#[test]
fn key_repeat_spends_the_second_jump_without_the_flag() {
    let jumped_on = |frames: &[Frame]| (0..frames.len()).filter(|&at| frames[at].jumped).collect::<Vec<_>>();
    assert_eq!(lanes(&initial("two-jumps")).map(jumped_on), [[31, 64], [31, 64]]);
    assert_eq!(lanes(&broken("two-jumps")).map(jumped_on), [[31, 46], [31, 64]]);
    assert_eq!(lanes(&broken("two-jumps")).map(final_y), [0.0, -70.0]);
}

#[test]
fn only_the_overlap_test_passes_through_a_platform() {
    assert_eq!(lanes(&broken("overlap")).map(final_y), [0.0, -70.0, -70.0]);
}

#[test]
fn at_60_frames_a_second_it_takes_a_drop_of_over_1800_to_pass_through() {
    let passes =
        |drop: &u32| final_y(lanes::<3>(&with(initial("overlap"), "Drop", f64::from(*drop)))[0]) == 0.0;
    assert!((1800..2200).contains(&(1000..4000).step_by(3).find(passes).unwrap()));
}

#[test]
fn the_mend_lands_on_a_platform_that_is_just_above_the_feet() {
    let run = broken("mend");
    let [_, mend, sweep] = lanes(&run);
    let is_just_under = |frame: &Frame| frame.grounded && (-102.9..-90.0).contains(&frame.position.y);
    assert_eq!([first(mend, is_just_under), first(sweep, is_just_under)], [Some(96), None]);
    assert_eq!([jumps(mend), jumps(sweep)], [3, 2]);
}

#[test]
fn each_way_of_landing_tests_fewer_platforms_than_the_last() {
    let run = initial("overlap");
    let tested = |frame: usize| lanes(&run).map(|frames| figure(&frames[frame], "Platforms tested"));
    assert_eq!(tested(5), ["7 of 7", "2 of 7", "0 of 7"]);
    assert_eq!(tested(40), ["7 of 7", "2 of 7", "1 of 7"]);
}

#[test]
fn one_flag_goes_false_at_a_seam_and_the_jump_is_lost() {
    let run = broken("seam");
    for lane in run.lanes() {
        assert_eq!(lane.log(40).collect::<Vec<_>>(), [(35, "end 0"), (28, "begin 1"), (0, "begin 0")]);
    }
    let [flag, set] = lanes(&run);
    assert_eq!([figure(&set[30], "Set"), figure(&set[35], "Set")], ["{0, 1}", "{1}"]);
    assert_eq!([flag[35].grounded, set[35].grounded], [false, true]);
    assert_eq!([jumps(flag), jumps(set)], [0, 1]);
}

#[test]
fn a_count_jumps_off_the_ceiling_and_the_wall() {
    let run = broken("walls");
    let jumps_off =
        |frames: &[Frame], id| frames.windows(2).any(|pair| pair[0].lit == [id] && pair[1].jumped);
    let [count, set] = lanes(&run);
    assert!(jumps_off(count, 1) && jumps_off(count, 2));
    assert_eq!(jumps(set), 1);
    assert!(set.iter().all(|frame| frame.lit.iter().all(|&id| id == 0)));
}

#[test]
fn a_count_jumps_off_a_block_without_footing() {
    let run = broken("footing");
    assert_eq!(lanes(&run).map(jumps), [1, 0]);
    assert_eq!(lanes(&run).map(|frames| frames.iter().any(|frame| frame.lit.contains(&1))), [true, false]);
}

#[test]
fn a_lifted_ball_rises_through_the_block_and_lands_on_top() {
    let run = initial("pop");
    assert_eq!(run.setting().level.blocks[0].shape.bounds().size.to_array(), [64.0, 64.0]);
    assert_eq!(lanes(&run).map(final_y), [-140.0, -140.0]);
}

#[test]
fn a_half_risen_ball_pops_up() {
    let run = broken("pop");
    let rise = |pair: &[Frame]| pair[0].position.y - pair[1].position.y;
    let [usual, core] = lanes(&run).map(|frames| frames.windows(2).map(rise).fold(0.0, f64::max));
    assert!(usual > 20.0 && core < 6.0, "{usual} and {core}");
    assert_eq!(lanes(&run).map(final_y), [-140.0, 0.0]);
}

#[test]
fn a_fast_ball_falls_through_unless_collision_is_continuous() {
    assert_eq!(lanes(&broken("fall-through")).map(final_y), [0.0, -140.0]);
    assert_eq!(lanes(&with(broken("fall-through"), "Continuous collision", 1.0)).map(final_y), [-140.0; 2]);
}

#[test]
fn a_constant_stride_trembles_at_the_target_and_a_fast_one_hops_over_the_hit_test() {
    for (name, stride) in [("aim", 12.0), ("hit", 45.0)] {
        let run = broken(name);
        let [usual, core] = lanes(&run);
        let [a, b, c] = usual.last_chunk().unwrap().each_ref().map(|frame| frame.position);
        assert!((a.distance(b) - stride).abs() < 1e-9 && a.distance(c) < 1e-9, "{name}");
        assert!(first(usual, |frame| frame.hit).is_none() && first(core, |frame| frame.hit).is_some());
    }
}

#[test]
fn a_push_follows_the_missile_fades_and_ends_in_a_reset() {
    let run = initial("hit");
    for (frames, carried) in lanes::<2>(&run).into_iter().zip([77.5, 300.0 * 300.0 / (2.0 * 600.0)]) {
        let reset = first(frames, |frame| frame.reset).unwrap();
        let (start, heading) = (frames[0].target.unwrap(), frames[0].velocity.normalize());
        assert!(frames[reset - 1].target.unwrap().distance(start + heading * carried) < 1e-6);
        assert_eq!((frames[reset].position, frames[reset].target), (frames[0].position, Some(start)));
    }
}

#[test]
fn thrust_without_a_cap_outruns_the_top_speed() {
    let fastest = |frames: &[Frame]| frames.iter().map(|frame| frame.velocity.length()).fold(0.0, f64::max);
    let [usual, core] = lanes(&broken("thrust")).map(fastest);
    assert!(usual > 480.0 && core < 240.001, "{usual} and {core}");
}

#[test]
fn a_turn_limited_missile_orbits_and_the_cured_one_hits() {
    let run = broken("orbit");
    let [usual, core] = lanes(&run);
    assert!(usual.iter().all(|frame| (50.0..90.0).contains(&frame.position.distance(frame.target.unwrap()))));
    assert!(first(core, |frame| frame.hit).is_some());
}
