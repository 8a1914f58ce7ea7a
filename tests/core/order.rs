use netsimile::order::Order;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[test]
fn the_shared_sort_is_the_standard_stable_sort() {
    let mut random = Pcg32::new(1, 1);
    for count in 0..80 {
        let mut items: Vec<(u32, usize)> = (0..count).map(|place| (random.next_u32() % 9, place)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        items.order_by_key(|item| item.0);
        assert_eq!(items, expected);
    }
}
