use glam::UVec2;

use super::*;

/// More than half a page each way, so each takes a page of its own.
fn page_filler() -> Arc<Pixels> {
    Pixels::new(UVec2::splat(1025), bytemuck::zeroed_vec(1025 * 1025))
}

/// Passes `lists` lists over `seconds` of game time, each of which draws `drawn`.
fn pass(atlas: &mut Atlas, lists: u32, seconds: u64, drawn: &[&Arc<Pixels>]) {
    for _ in 0..lists {
        let Moment { list, time } = atlas.now;
        atlas.start_list(Moment { list: list + 1, time: time + Duration::from_secs(seconds) / lists });
        assert!(drawn.iter().all(|pixels| atlas.locate(pixels).is_some()));
    }
}

#[test]
fn a_full_atlas_is_an_error_only_when_one_list_needs_it_all() {
    let images: Vec<_> = (0..=MAX_PAGES).map(|_| page_filler()).collect();
    let mut atlas = Atlas::default();
    assert!(images[..MAX_PAGES].iter().all(|pixels| atlas.locate(pixels).is_some()));
    pass(&mut atlas, 1, 0, &[&images[MAX_PAGES]]);
    assert!(atlas.check().is_ok());

    assert_eq!(images.iter().filter(|pixels| atlas.locate(pixels).is_none()).count(), 1);
    assert!(atlas.check().unwrap_err().to_string().contains("do not fit in the atlas"));
}

#[test]
fn the_oldest_images_make_way_at_the_budget() {
    let (constant, slides) = (page_filler(), (0..50).map(|_| page_filler()).collect::<Vec<_>>());
    let mut atlas = Atlas::default();
    atlas.locate(&constant);
    for slide in &slides {
        pass(&mut atlas, 1, 0, &[slide, &constant]);
        assert!(atlas.page_count() <= BUDGET_PAGES);
        assert_eq!(atlas.uploads.len(), 1);
    }
}

#[test]
fn a_frame_past_the_budget_uploads_once_and_the_pages_go_when_it_ends() {
    let images: Vec<_> = (0..2 * BUDGET_PAGES).map(|_| page_filler()).collect();
    let mut atlas = Atlas::default();
    pass(&mut atlas, 2, 0, &images.iter().collect::<Vec<_>>());
    assert_eq!((atlas.page_count(), atlas.uploads.len()), (2 * BUDGET_PAGES, 0));

    pass(&mut atlas, IDLE_LISTS as u32 + 2, 0, &[&images[2 * BUDGET_PAGES - 1]]);
    assert_eq!(atlas.page_count(), 1);
}

#[test]
fn idleness_is_counted_in_game_time_however_fast_the_frames_come() {
    let (first, second) = (page_filler(), page_filler());
    let mut atlas = Atlas::default();
    pass(&mut atlas, 1, 0, &[&first, &second]);
    pass(&mut atlas, 20_000, IDLE_TIME.as_secs() - 1, &[&first]);
    assert_eq!(atlas.page_count(), 2);
    pass(&mut atlas, 10, 2, &[&first]);
    assert_eq!(atlas.page_count(), 1);
}
