package work

import "container/list"

// Cache keeps the results of jobs up to a total size, and drops the least recently used first.
type Cache[K comparable, V any] struct {
	byKey  map[K]*list.Element
	recent list.List // of cached, newest first
	room   int
}

type cached[K comparable, V any] struct {
	key   K
	value V
	size  int
}

// NewCache returns an empty cache. The limit is in the same unit as the sizes that Put is given.
func NewCache[K comparable, V any](limit int) *Cache[K, V] {
	return &Cache[K, V]{byKey: map[K]*list.Element{}, room: limit}
}

// Len returns the number of values.
func (c *Cache[K, V]) Len() int { return len(c.byKey) }

// Get returns the value for a key, and marks it as used.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	element, found := c.byKey[key]
	if !found {
		return value, false
	}
	c.recent.MoveToFront(element)
	return element.Value.(cached[K, V]).value, true
}

// Put adds a value, or only marks the key as used if it has one already.
func (c *Cache[K, V]) Put(key K, value V, size int) {
	if _, found := c.Get(key); found {
		return
	}
	c.byKey[key] = c.recent.PushFront(cached[K, V]{key, value, size})
	c.room -= size
	for c.room < 0 {
		c.remove(c.recent.Back())
	}
}

// DeleteFunc removes the values whose keys match.
func (c *Cache[K, V]) DeleteFunc(match func(K) bool) {
	for key, element := range c.byKey {
		if match(key) {
			c.remove(element)
		}
	}
}

func (c *Cache[K, V]) remove(element *list.Element) {
	entry := c.recent.Remove(element).(cached[K, V])
	delete(c.byKey, entry.key)
	c.room += entry.size
}
