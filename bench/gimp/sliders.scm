; Moves a live effect's slider to and fro, and times the rendering of the whole visible image.
(load (string-append (getenv "BENCH_FOLDER") "/picture.scm"))

(define image (make-picture 1920 1080))
(define backends (if (file-exists? "/dev/nvidiactl") '("cuda" "cpu" "auto") '("cpu")))

; Script-Fu cannot update an effect, so each move makes a new one.
(define (time-slider backend name size . keys)
  (do ((move 0 (+ move 1))) ((= move 7))
    (apply gimp-drawable-append-new-filter
           (only-layer image) (string-append "tessera:" name) "" LAYER-MODE-REPLACE 1 "backend" backend
           (apply append (map (lambda (key) (list key (+ size (modulo move 2)))) keys)))
    (gimp-item-delete
     (timed (string-append name " " (number->string size) "|" backend)
            (lambda () (car (gimp-layer-new-from-visible image image "visible")))))
    (gimp-drawable-filter-delete (vector-ref (car (gimp-drawable-get-filters (only-layer image))) 0))))

(for-each
 (lambda (slider) (for-each (lambda (backend) (apply time-slider backend slider)) backends))
 '(("gaussian" 4 "sigma-x" "sigma-y") ("gaussian" 50 "sigma-x" "sigma-y")
   ("median" 2 "radius") ("median" 15 "radius") ("lens" 20 "radius")))
(gimp-image-delete image)
